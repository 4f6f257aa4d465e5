import { providerSuite } from "../../support/providers/suite.ts"
import { useBotStage } from "../../support/useBotStage.ts"
import { onRelease } from "../release.ts"

providerSuite(useBotStage(onRelease))
