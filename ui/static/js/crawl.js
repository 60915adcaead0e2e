// Keeps the crawl page current. It also looks while nothing runs, since another
// process may start a crawl.

import { one } from "./dom.js";
import { enableSeedSearch } from "./find-seeds.js";
import { watch } from "./live.js";
import { enableSeeds } from "./seeds.js";

enableSeeds();
enableSeedSearch();
void watch(() => (one("#state", HTMLElement).dataset.crawling === "true" ? 700 : 1500));
