// Made from src/ by `npm run generate`. Do not edit.
// @ts-nocheck
import type { Plugin } from "@opencode-ai/plugin";
import { Effect, type Scope } from "effect";
import type { HostContext } from "../layers/opencode2/Host.ts";
import type { Layers } from "./runtime.ts";
/** What a plugin's entry exports by default. Each host calls its own key, and loads only that code. */
export interface StewardPlugin {
    readonly id: string;
    /** OpenCode 1. */
    readonly server: Plugin;
    /** OpenCode 2. */
    readonly effect: (context: HostContext) => Effect.Effect<void, never, Scope.Scope>;
}
/** The plugin, with any of its services replaced. */
export declare const makePlugin: (layers?: Layers) => StewardPlugin;
