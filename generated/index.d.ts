// Made from src/ by `npm run generate`. Do not edit.
export { makePlugin } from "./hosts/plugin.ts";
export { Prompts } from "./services/Prompts.ts";
export { Reviewer, ReviewerError } from "./services/Reviewer.ts";
export { Scheduler } from "./services/Scheduler.ts";
export { SessionError, Sessions } from "./services/Sessions.ts";
export { Settings } from "./services/Settings.ts";
export { Store, StoreError } from "./services/Store.ts";
export { Workspace, WorkspaceError } from "./services/Workspace.ts";
export { Agents } from "./services/Agents.ts";
export { GitHub, GitHubError } from "./services/GitHub.ts";
export { Media, MediaError } from "./services/Media.ts";
export { Project, ProjectError } from "./services/Project.ts";
export { WorkQueue } from "./services/WorkQueue.ts";
export { WorktreeError, Worktrees } from "./services/Worktrees.ts";
