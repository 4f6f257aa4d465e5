// Made from src/ by `npm run generate`. Do not edit.
import { Layer } from "effect";
import type { Store, StoreError } from "../services/Store.ts";
/** SQLite in memory. It loads when it is used, so that a Node with no SQLite has the other layers. */
export declare const memoryStore: Layer.Layer<Store, StoreError>;
