/** Milliseconds. */
const PATIENCE = 5000;

/**
 * Whether the site answers. Ask before opening a socket again: for each one that fails, Firefox holds the
 * next back for longer, up to a minute, and it does no such thing to a request.
 */
export async function isReachable() {
  try {
    const answer = await fetch("/ping", { cache: "no-store", signal: AbortSignal.timeout(PATIENCE) });
    return answer.status === 204;
  } catch {
    return false;
  }
}
