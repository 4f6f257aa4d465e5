// Made from src/ by `npm run generate`. Do not edit.
export { fakeSessions, fakeWorkspace, localScheduler, memoryStore, scriptedReviewer, } from "./fakes.ts";
export { type MemoryGitHub, memoryGitHub } from "./memoryGitHub.ts";
export { withMethods } from "../layers/withMethods.ts";
