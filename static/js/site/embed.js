/** A page in another site's frame only stays up to date. */

import { goLive } from "./live.js";

goLive();
