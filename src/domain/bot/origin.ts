/** `owner/name` from any form of a git remote's address. */
export const repositoryOf = (url: string): string | undefined =>
  /[/:]([\w.-]+\/[\w.-]+?)(?:\.git)?\/*$/.exec(url)?.[1]
