export {
  fakeSessions,
  fakeWorkspace,
  localScheduler,
  memoryStore,
  scriptedReviewer,
} from "./fakes.ts"
export { type MemoryGitHub, memoryGitHub } from "./memoryGitHub.ts"
export { withMethods } from "../layers/withMethods.ts"
