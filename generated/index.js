// Made from src/ by `npm run generate`. Do not edit.
import { load } from "../src/loadInNode.js"

export const { Agents, GitHub, GitHubError, Media, MediaError, Project, ProjectError, Prompts, Reviewer, ReviewerError, Scheduler, SessionError, Sessions, Settings, Store, StoreError, WorkQueue, Workspace, WorkspaceError, WorktreeError, Worktrees, makePlugin } = await load("./index.ts")
