// Made from src/ by `npm run generate`. Do not edit.
import { Layer } from "effect";
import { Sessions } from "../services/Sessions.ts";
/** Sessions that all exist, are always idle, and answer whatever they are sent. */
export declare const fakeSessions: (directory?: string) => Layer.Layer<Sessions>;
