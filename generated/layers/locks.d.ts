// Made from src/ by `npm run generate`. Do not edit.
import { type Scheduler } from "../services/Scheduler.ts";
export type Exclusively = Scheduler["Service"]["exclusively"];
export declare const makeLocks: () => Exclusively;
