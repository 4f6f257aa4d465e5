import { execFile, spawnSync } from "node:child_process"
import { randomUUID } from "node:crypto"
import { readFileSync } from "node:fs"
import { join } from "node:path"
import { promisify } from "node:util"
import type { Host } from "./host.ts"
import { until } from "./wait.ts"

export const hasTmux = spawnSync("tmux", ["-V"]).status === 0

/** OpenCode's real TUI, attached to a host, in a tmux server of its own. */
export class Terminal {
  private readonly host: Host
  private readonly socket: string

  constructor(host: Host) {
    this.host = host
    this.socket = join(host.home, `tmux-${randomUUID().slice(0, 8)}`)
  }

  private async tmux(...args: string[]): Promise<string> {
    const env = { ...this.host.env, LANG: "C.UTF-8", COLORTERM: "truecolor" }
    const own = ["-S", this.socket, "-f", "/dev/null", "-u"]
    return (await promisify(execFile)("tmux", [...own, ...args], { env })).stdout
  }

  async open(directory: string, ...args: string[]): Promise<this> {
    const command = ["env", "TERM=xterm-256color", ...this.host.tuiCommand, ...args]
    await this.tmux("new-session", "-d", "-x", "160", "-y", "45", "-c", directory, ...command)
    return this
  }

  async close() {
    await this.tmux("kill-server")
  }

  async [Symbol.asyncDispose]() {
    await this.close()
  }

  async resize(columns: number, rows: number) {
    await this.tmux("resize-window", "-x", String(columns), "-y", String(rows))
  }

  screen(): Promise<string> {
    return this.tmux("capture-pane", "-p")
  }

  /** Waits until the screen passes `test`, and gives it. */
  async settles(what: string, test: (screen: string) => boolean): Promise<string> {
    let last = ""
    const look = async () => test((last = await this.screen())) && last
    return until(what, look, 60_000).catch((error: Error) => {
      throw new Error(`${error.message}; the screen is\n${last}`)
    })
  }

  shows(text: string | RegExp): Promise<string> {
    return this.settles(String(text), (screen) =>
      typeof text === "string" ? screen.includes(text) : text.test(screen),
    )
  }

  hides(text: string): Promise<string> {
    return this.settles(`no ${text}`, (screen) => !screen.includes(text))
  }

  async press(...keys: string[]) {
    await this.tmux("send-keys", ...keys)
  }

  async type(text: string) {
    await this.press("-l", "--", text)
  }

  /** Types into the prompt, and sends it once it is there. */
  async submit(text: string) {
    await this.type(text)
    await this.shows(`┃  ${text.trim()}`)
    await this.press("Enter")
  }

  openBotMenu() {
    return this.openMenu("Bot task", "Bot tasks", /Bot \w+ +esc/)
  }

  /** Searches the palette until it shows `entry`, and takes that to a menu with this heading. */
  async openMenu(search: string, entry: string, heading: RegExp) {
    await this.press("C-p")
    await this.shows(/ Search\b/)
    await this.search(search)
    await this.shows(entry)
    await this.press("Enter")
    await this.shows(heading)
  }

  /** Searches the open menu for an entry, and takes it. */
  async choose(entry: string) {
    await this.shows(/ Search\b/)
    await this.shows(entry)
    await this.search(entry)
    await this.press("Enter")
  }

  /** Waits for all of the text, since a menu that is half filtered may have another entry first. */
  private async search(text: string) {
    await this.type(text)
    // The search field is two lines under the menu's title.
    await this.shows(new RegExp(` esc\\b.*\\n.*\\n.* ${text}\\b`))
  }

  /** The file in which the TUI keeps its tabs from one start to the next. */
  storedTabs(): string {
    return readFileSync(join(this.host.home, "state/opencode/latest/tui/tabs.json"), "utf8")
  }
}
