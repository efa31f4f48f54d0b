/** What every page does: stay up to date, and a few conveniences. Pages work without it. */

import { watchForms } from "./forms.js";
import { goLive } from "./live.js";
import { offerPush, renewPush } from "./push.js";

const zone = encodeURIComponent(Intl.DateTimeFormat().resolvedOptions().timeZone);
document.cookie = `zone=${zone}; path=/; max-age=31536000; samesite=lax`;

watchForms();
offerPush();
goLive();
void renewPush();
