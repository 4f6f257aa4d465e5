// OpenCode 2.1 reads no `exports` in a plugin given by its path, and looks for this file.
export { default } from "./src/tui/index.ts"
