// The host watches the files that a local plugin imports by path, and evaluates them again for each
// project. Imported by its name, Steward loads as it does once installed, in far less time.
export { default } from "opencode-steward/server"
