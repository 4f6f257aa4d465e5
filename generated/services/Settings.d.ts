// Made from src/ by `npm run generate`. Do not edit.
import { Context } from "effect";
import type { Configuration } from "../domain/options.ts";
declare const Settings_base: Context.ServiceClass<Settings, "opencode-steward/Settings", Configuration>;
/** The plugin's options, checked and with defaults filled in. */
export declare class Settings extends Settings_base {
}
export {};
