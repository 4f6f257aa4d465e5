import { afterAll, beforeAll, describe } from "vitest"
import { InstalledCli } from "../../support/installedCli.ts"
import { useBotStage } from "../../support/useBotStage.ts"
import { botSuite } from "./bot.ts"
import { doctorSuite } from "./doctor.ts"
import { guidesSuite } from "./guides.ts"
import { onceSuite } from "./once.ts"
import { runSuite } from "./run.ts"
import { serviceSuite } from "./service.ts"

const SLOW = { timeout: 5 * 60_000 }

// One file, so that the suites share one install and one background service.
const cli = new InstalledCli()
beforeAll(() => cli.install(), SLOW.timeout)
afterAll(() => cli.dispose())
const bots = useBotStage({ service: true })

describe("the bot's commands", SLOW, () => botSuite(cli, bots))
describe("once", SLOW, () => onceSuite(cli))
// Before `run`, which takes the model's script from the bot.
describe("the guides", SLOW, () => guidesSuite(cli, bots))
describe("run", SLOW, () => runSuite(cli, bots.stage))
describe("doctor", SLOW, () => doctorSuite(cli, bots))
describe("finding the host", SLOW, () => serviceSuite(cli, bots.stage))
