import { execFile } from "node:child_process"
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { dirname, join, resolve } from "node:path"
import type { SQLInputValue } from "node:sqlite"
import { type Context, Effect, Exit, Fiber, Layer, Schema, Scope } from "effect"
import { isOwnMessage, type SessionEvent } from "../../src/domain/session.ts"
import { startBacklog } from "../../src/hosts/backlog.ts"
import { COMMANDS, explained } from "../../src/hosts/commands.ts"
import { makeLineage } from "../../src/hosts/lineage.ts"
import { makePolicy, type Policy } from "../../src/hosts/policy.ts"
import { rpcHandlers, type RpcMethod } from "../../src/hosts/rpcHandlers.ts"
import { composeLayers, type Layers, type Services } from "../../src/hosts/runtime.ts"
import { dataDirectory } from "../../src/layers/dataDirectory.ts"
import { forAgentShell } from "../../src/layers/environment.ts"
import { startBackground } from "../../src/programs/background.ts"
import { onPersonWrote, onSessionEvent } from "../../src/programs/events.ts"
import { endTurn, gated } from "../../src/programs/goal/turns.ts"
import { logged } from "../../src/programs/logged.ts"
import { StewardRpc } from "../../src/rpc.ts"
import { Agents } from "../../src/services/Agents.ts"
import { ReviewerError } from "../../src/services/Reviewer.ts"
import { SessionError, Sessions } from "../../src/services/Sessions.ts"
import { fakeSessions, scriptedReviewer, withMethods } from "../../src/testing/index.ts"
import { type ChatMessage, type ModelRequest, type Reply, textOf } from "./model.ts"
import type { Script } from "./session.ts"
import { readLog, runSql, type StageOptions } from "./stage.ts"

type Entry = ChatMessage & { id?: string }
type Call = NonNullable<Reply["calls"]>[number]

interface Session {
  readonly id: string
  readonly directory: string
  title: string
  readonly transcript: Entry[]
  readonly inbox: Entry[]
  /** Its status lines. */
  readonly lines: string[]
  /** Set from when it wakes until it is idle. */
  execution?: Fiber.Fiber<void> | undefined
}

/** The plugin as loaded for one directory. */
interface Instance {
  readonly policy: Policy
  readonly emit: (event: SessionEvent) => void
  readonly run: <A, E>(program: Effect.Effect<A, E, Services>) => Effect.Effect<A, E>
}

/**
 * Stands in for `Stage` with no OpenCode. The plugin runs in this process with its real SQLite, git
 * and GitHub client, and a small agent loop calls it where OpenCode would. That loop has Steward's
 * tools, `write` and `shell`. Permissions, subagents, compaction and media need the real host.
 */
export class SimulatedStage {
  fallback: Script = {}
  readonly home = realpathSync(mkdtempSync(join(tmpdir(), "steward-")))
  readonly host = {
    home: this.home,
    load: (directory: string) => Effect.runPromise(this.instanceIn(directory)),
    rpc: (directory: string, method: string, input: unknown) =>
      Effect.runPromise(this.answer(directory, method as RpcMethod, input)),
  }
  private readonly dataDirectory = join(this.home, "data/opencode-steward")
  private readonly outerEnvironment = { ...process.env }
  private readonly scope = Scope.makeUnsafe()
  private readonly sessions = new Map<string, Session>()
  private readonly instances = new Map<string, Fiber.Fiber<Instance>>()
  private readonly layers: Layers

  private readonly options: unknown

  /** Takes the same replacements as `makePlugin`, and the plugin's options. */
  constructor(layers: Layers = {}, options: unknown = {}) {
    this.layers = layers
    this.options = options
  }

  /** Takes over the process's environment until it is disposed of. */
  async start({ env }: Pick<StageOptions, "env"> = {}): Promise<this> {
    for (const name of Object.keys(process.env)) {
      if (/^(STEWARD|GH|GITHUB)_/.test(name)) delete process.env[name]
    }
    Object.assign(process.env, { HOME: this.home, XDG_DATA_HOME: join(this.home, "data") }, env)
    return this
  }

  async dispose() {
    await Effect.runPromise(Scope.close(this.scope, Exit.void))
    for (const name of Object.keys(process.env)) delete process.env[name]
    Object.assign(process.env, this.outerEnvironment)
    rmSync(this.home, { recursive: true, force: true, maxRetries: 5 })
  }

  sql(statement: string, ...values: SQLInputValue[]) {
    return runSql(this.dataDirectory, statement, values)
  }

  log(): string {
    return readLog(this.dataDirectory)
  }

  titleOf(sessionID: string): string | undefined {
    return this.sessions.get(sessionID)?.title
  }

  /** Wakes a session as the host does after a restart, and waits until it is idle. */
  async resume(sessionID: string) {
    const session = this.sessions.get(sessionID)!
    session.inbox.push({ role: "user", content: "The server restarted. Continue." })
    this.wake(session)
    await Effect.runPromise(Fiber.await(session.execution!))
  }

  /** A session that a person opens, with the part of `Session` that needs no real host. */
  open(directory: string, id = `ses_${crypto.randomUUID()}`) {
    if (!this.sessions.has(id)) {
      this.sessions.set(id, { id, directory, title: "Mine", transcript: [], inbox: [], lines: [] })
    }
    const session = this.sessions.get(id)!
    const run = <A, E>(program: Effect.Effect<A, E, Services>) =>
      Effect.runPromise(Effect.flatMap(this.instanceIn(session.directory), (it) => it.run(program)))
    return {
      id,
      lines: async () => session.lines,
      command: async (name: string, text = "") => {
        const command = COMMANDS.find((it) => it.name === name)!
        const answer = await run(explained(command.run(id, text, [])))
        if (answer !== undefined) session.lines.push(answer)
      },
      prompt: async (content: string) => {
        await run(onPersonWrote(id, content))
        session.inbox.push({ role: "user", content })
        this.wake(session)
      },
    }
  }

  private instanceIn(directory: string): Effect.Effect<Instance> {
    return Effect.suspend(() => {
      if (!this.instances.has(directory)) {
        this.instances.set(directory, Effect.runFork(this.load(directory)))
      }
      return Fiber.join(this.instances.get(directory)!)
    })
  }

  private load(directory: string): Effect.Effect<Instance> {
    const layer = composeLayers(
      {
        options: this.options,
        sessions: this.sessionsLayer(directory),
        reviewer: scriptedReviewer((request) => this.askOnce("reviewer", request)),
        agents: this.agentsLayer(),
      },
      this.layers,
    )
    const start = Effect.fnUntraced(function* (services: Context.Context<Services>) {
      const lineage = yield* makeLineage(() => Effect.succeed(ROOT))
      const policy = yield* makePolicy(lineage, directory)
      const events = yield* Effect.provide(startBacklog<Services | Scope.Scope>(), services)
      yield* Effect.provide(startBackground, services)
      return {
        policy,
        emit: (event) => events.add(event._tag, onSessionEvent(event)),
        run: (program) => Effect.andThen(events.settled, Effect.provide(program, services)),
      } satisfies Instance
    })
    return Layer.build(Layer.fresh(layer)).pipe(
      Effect.flatMap(start),
      Scope.provide(this.scope),
      Effect.orDie,
    )
  }

  /** Gives what a client would get. */
  private answer(directory: string, method: RpcMethod, input: unknown) {
    const output: Schema.Codec<unknown, unknown> = StewardRpc.methods[method].output
    const handled: Effect.Effect<unknown, unknown, Services> = rpcHandlers[method](input as never)
    return this.instanceIn(directory).pipe(
      Effect.flatMap(({ run }) => run(handled)),
      Effect.flatMap(Schema.encodeEffect(output)),
      Effect.map((encoded) => JSON.parse(JSON.stringify(encoded))),
    )
  }

  private sessionsLayer(directory: string) {
    const find = (id: string) =>
      Effect.suspend(() => {
        const session = this.sessions.get(id)
        if (session) return Effect.succeed(session)
        return Effect.fail(new SessionError({ reason: "gone", message: `There is no ${id}.` }))
      })
    const withExecution = (id: string, use: (fiber: Fiber.Fiber<void>) => Effect.Effect<unknown>) =>
      Effect.asVoid(
        Effect.flatMap(find(id), ({ execution }) => (execution ? use(execution) : Effect.void)),
      )

    return withMethods(Sessions, () => ({
      host: "opencode2",
      get: (id) =>
        Effect.map(find(id), ({ title }) => ({ id, title, parentID: undefined, agent: AGENT })),
      isBusy: (id) => Effect.map(find(id), ({ execution }) => execution !== undefined),
      awaitIdle: (id) => withExecution(id, Fiber.await),
      stop: (id) => withExecution(id, Fiber.interrupt),
      setTitle: (id, title) => Effect.map(find(id), (session) => void (session.title = title)),
      showStatus: (id, text) => Effect.sync(() => void this.sessions.get(id)?.lines.push(text)),
      fateOf: (id, messageID) => Effect.map(find(id), (session) => fateIn(session, messageID)),
      send: (sessionID, { id, text, quiet }) =>
        Effect.map(find(sessionID), (session) => {
          if (!fateIn(session, id).isPresent)
            session.inbox.push({ id, role: "user", content: text })
          if (!quiet && session.inbox.length > 0) this.wake(session)
        }),
    }))(fakeSessions(directory))
  }

  private agentsLayer() {
    return Layer.mock(Agents, {
      generate: (_, prompt, onSpent) =>
        Effect.ensuring(
          this.askOnce("worker", prompt),
          Effect.sync(() => onSpent(spendOf({}))),
        ),
      equip: () => Effect.void,
      openWorker: ({ id, directory, title }) =>
        Effect.sync(() => {
          if (this.sessions.has(id)) return
          this.sessions.set(id, { id, directory, title, transcript: [], inbox: [], lines: [] })
        }),
      isGuarded: (id) =>
        Effect.map(
          this.instanceIn(this.sessions.get(id)!.directory),
          ({ policy }) => policy.guards !== undefined,
        ),
    })
  }

  private wake(session: Session) {
    if (session.execution) return
    const execution = this.instanceIn(session.directory).pipe(
      Effect.flatMap((instance) => this.execute(instance, session)),
      Effect.tapDefect((defect) => Effect.logError("The simulated host failed", defect)),
      Effect.ensuring(Effect.sync(() => (session.execution = undefined))),
    )
    // The yield lets the fiber be recorded before it can end.
    const fiber = Effect.runFork(Effect.andThen(Effect.yieldNow, execution))
    session.execution = Fiber.runIn(fiber, this.scope)
  }

  /** A session's run from waking to idle. */
  private execute(instance: Instance, session: Session) {
    const sessionID = session.id
    const step = this.step(instance, session)
    return Effect.gen(function* () {
      instance.emit({ _tag: "Started", sessionID })
      while (session.inbox.length > 0) {
        const outcome = yield* Effect.repeat(step, { while: (last) => last === "called" })
        if (outcome === "withheld") return
        if (session.inbox.length > 0) continue
        yield* instance.run(logged("Ending a turn")(gated(sessionID, endTurn(sessionID, []))))
      }
      instance.emit({ _tag: "Finished", sessionID })
    })
  }

  /** One model request, with the tool calls that it asks for. */
  private step(instance: Instance, session: Session) {
    const { id: sessionID, transcript } = session
    return Effect.gen({ self: this }, function* () {
      transcript.push(...session.inbox.splice(0))
      const system = ["You are a coding agent."]
      const messages = [...transcript]
      const newest = transcript.findLast(({ role }) => role === "user")
      const request = {
        sessionID,
        agent: AGENT,
        providerID: "fake",
        instruct: (text: string) => system.push(text),
        inform: (content: string) => messages.unshift({ role: "user", content }),
        hide: () => {},
        isolate: (text: string) => system.splice(0, Infinity, text),
      }
      const prepared = instance.policy.prepareRequest(request, isOwnMessage(newest?.id))
      if ((yield* instance.run(prepared)) !== undefined) return "withheld"

      const reply = yield* Effect.orDie(this.ask("worker", sessionID, system.join("\n"), messages))
      transcript.push({ role: "assistant", content: reply.text ?? null })
      for (const call of reply.calls ?? []) {
        transcript.push({ role: "tool", content: yield* perform(instance, session, call) })
      }
      instance.emit({
        _tag: "Spent",
        sessionID,
        key: crypto.randomUUID(),
        spend: spendOf(reply),
        workerStep: true,
        changedFiles: false,
      })
      return reply.calls ? "called" : "stopped"
    })
  }

  private askOnce(role: "worker" | "reviewer", content: string) {
    const reply = this.ask(role, crypto.randomUUID(), "", [{ role: "user", content }])
    return Effect.map(reply, ({ text }) => text ?? "")
  }

  private ask(role: "worker" | "reviewer", sessionID: string, system: string, messages: Entry[]) {
    const texts = messages.map(textOf)
    const request: ModelRequest = {
      role,
      model: role === "worker" ? "main" : role,
      sessionID,
      parentID: undefined,
      headers: {},
      raw: JSON.stringify({ system, messages }),
      messages,
      tools: [],
      system,
      text: texts.join("\n"),
      last: texts.at(-1) ?? "",
      receivedAt: performance.now(),
    }
    return Effect.flatMap(
      Effect.promise(async () => (await this.fallback[role]?.(request)) ?? {}),
      (reply) =>
        reply.error
          ? Effect.fail(
              new ReviewerError({
                message: reply.error.message,
                passing: reply.error.status === 503,
              }),
            )
          : Effect.succeed(reply),
    )
  }
}

const AGENT = "build"
const ROOT = { parentID: undefined, isHere: true }

const spendOf = ({ usage: { input = 100, cached = 0, output = 10 } = {} }: Reply) => ({
  tokens: input + output,
  cachedTokens: cached,
  cost: 0,
})

function fateIn({ transcript, inbox }: Session, messageID: string) {
  const all = [...transcript, ...inbox]
  const index = all.findIndex(({ id }) => id === messageID)
  const isPresent = index !== -1
  const isAnswered = isPresent && all.slice(index).some(({ role }) => role === "assistant")
  return { isPresent, isAnswered }
}

/** Gives what the model is told of a call, which may be why it was refused. */
const perform = Effect.fnUntraced(function* (
  { policy, run }: Instance,
  { id: sessionID, directory }: Session,
  { name, input }: Call,
) {
  const call = { tool: name, input }
  const own = policy.tools.find((tool) => tool.name === name)
  const { operation, act } = own
    ? {
        operation: undefined,
        act: Effect.flatMap(Schema.decodeUnknownEffect(own.input)(input), (decoded) =>
          own.run(decoded as never, { sessionID, rootID: sessionID }),
        ),
      }
    : hostTool(directory, name, input as HostInput)
  const result = yield* run(
    Effect.match(Effect.andThen(policy.authorizeCall(sessionID, call, operation), act), {
      onSuccess: (output) => ({ output, failed: false }),
      onFailure: ({ message }) => ({ output: message, failed: true }),
    }),
  )
  yield* run(logged("Recording a tool call")(policy.afterCall(sessionID, { ...call, ...result })))
  return result.output
})

type HostInput = Record<"path" | "content" | "command", string>

function hostTool(directory: string, name: string, { path, content, command }: HostInput) {
  if (name === "write") {
    const act = Effect.sync(() => {
      mkdirSync(dirname(resolve(directory, path)), { recursive: true })
      writeFileSync(resolve(directory, path), content)
      return `Wrote ${path}.`
    })
    return { operation: { action: "edit", resources: [path] }, act }
  }
  if (name !== "shell") throw new Error(`Only the real host has the tool ${name}.`)
  const act = Effect.callback<string, { message: string }>((resume, signal) => {
    const env = { ...process.env, ...forAgentShell(dataDirectory(), directory, process.env) }
    execFile("sh", ["-c", command], { cwd: directory, env, signal }, (error, stdout, stderr) =>
      resume(error ? Effect.fail(error) : Effect.succeed(stdout + stderr)),
    )
  })
  return { operation: { action: "shell", resources: [command] }, act }
}
