// Keeps the list of topics current, if one of them is being crawled.

import { watch } from "./live.js";

if (document.querySelector("#topic-list .pill.running")) void watch(() => 3000);
