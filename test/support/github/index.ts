export type { Comment, Issue, Pull, Review } from "./records.ts"
export type { HostedRepository } from "./repository.ts"
export { GitHubStandIn, type NewRepository } from "./server.ts"
export type { LoggedRequest, Match } from "./traffic.ts"
