// Made from src/ by `npm run generate`. Do not edit.
import { load } from "../../src/loadInNode.js"

export const { fakeSessions, fakeWorkspace, localScheduler, memoryGitHub, memoryStore, scriptedReviewer, withMethods } = await load("./testing/index.ts")
