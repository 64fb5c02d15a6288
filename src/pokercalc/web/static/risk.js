import { follow } from "./page.js";

follow("risk");
