// Made from src/ by `npm run generate`. Do not edit.
import { Layer } from "effect";
import { Workspace } from "../services/Workspace.ts";
/** A repository in which no file ever changes and every command succeeds without running. */
export declare const fakeWorkspace: Layer.Layer<Workspace>;
