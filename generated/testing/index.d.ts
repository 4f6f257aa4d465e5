// Made from src/ by `npm run generate`. Do not edit.
export { fakeSessions } from "./fakeSessions.ts";
export { fakeWorkspace } from "./fakeWorkspace.ts";
export { localScheduler } from "./localScheduler.ts";
export { memoryStore } from "./memoryStore.ts";
export { scriptedReviewer } from "./scriptedReviewer.ts";
export { withMethods } from "./withMethods.ts";
