import { execFileSync } from "node:child_process"
import { randomUUID } from "node:crypto"
import { once } from "node:events"
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs"
import { type AddressInfo, createServer } from "node:net"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { afterAll, beforeAll } from "vitest"

/** Debian keeps the server's programs off PATH. */
const DEBIAN = "/usr/lib/postgresql"
const program = (name: string): string =>
  existsSync(DEBIAN) ? join(DEBIAN, readdirSync(DEBIAN).toSorted().at(-1)!, "bin", name) : name

/** PostgreSQL refuses to run as root. */
const idOf = (flag: string) => Number(execFileSync("id", [flag, "postgres"], { encoding: "utf8" }))
const owner = process.getuid?.() === 0 ? { uid: idOf("-u"), gid: idOf("-g") } : undefined

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1")
  await once(server, "listening")
  const { port } = server.address() as AddressInfo
  await once(server.close(), "close")
  return port
}

/** A real server of its own on loopback, which a test may stop and start. */
export class Postgres {
  readonly password = `pw-${randomUUID()}`
  private readonly home = mkdtempSync(join(tmpdir(), "steward-pg-"))
  private port = 0

  async create() {
    if (owner) chownSync(this.home, owner.uid, owner.gid)
    writeFileSync(join(this.home, "password"), this.password)
    this.run(
      "initdb",
      "-D",
      "data",
      "-U",
      "steward",
      "--pwfile=password",
      "-A",
      "scram-sha-256",
      "-E",
      "UTF8",
      "--no-locale",
      "--no-sync",
    )
    this.port = await freePort()
    this.start()
  }

  start() {
    const options = `-p ${this.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories=`
    this.run("pg_ctl", "-D", "data", "-l", "log", "-o", options, "--wait", "start")
  }

  stop() {
    this.run("pg_ctl", "-D", "data", "--mode=fast", "--wait", "stop")
  }

  dispose() {
    if (existsSync(join(this.home, "data/postmaster.pid"))) this.stop()
    rmSync(this.home, { recursive: true, force: true })
  }

  /** The URL of a new, empty database. */
  database(): string {
    const name = `test_${randomUUID().slice(0, 8)}`
    this.query(this.url("postgres"), `CREATE DATABASE ${name}`)
    return this.url(name)
  }

  /** Gives each row as its columns. */
  query(url: string, statement: string): string[][] {
    const output = this.run("psql", url, "--no-psqlrc", "-At", "-c", statement)
    return output.split("\n").flatMap((line) => (line === "" ? [] : [line.split("|")]))
  }

  /** The whole database, as SQL that `restore` takes. */
  dump(url: string): string {
    const script = this.run("pg_dump", "--no-owner", "--column-inserts", url)
    // Commands that only the newest releases of psql know.
    return script.replace(/^\\(un)?restrict .*\n/gm, "")
  }

  /** The URL of a new database that holds what the script makes. */
  restore(script: string): string {
    const url = this.database()
    writeFileSync(join(this.home, "dump.sql"), script)
    this.run("psql", url, "--no-psqlrc", "--set=ON_ERROR_STOP=1", "--file=dump.sql")
    return url
  }

  private url(database: string): string {
    return `postgres://steward:${this.password}@127.0.0.1:${this.port}/${database}`
  }

  private run(name: string, ...args: string[]): string {
    return execFileSync(program(name), args, {
      cwd: this.home,
      encoding: "utf8",
      stdio: "pipe",
      ...owner,
    })
  }
}

export function usePostgres(): Postgres {
  const postgres = new Postgres()
  beforeAll(() => postgres.create())
  afterAll(() => postgres.dispose())
  return postgres
}
