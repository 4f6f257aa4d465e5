import { execFileSync } from "node:child_process"
import { once } from "node:events"
import { mkdtempSync, readFileSync, rmSync } from "node:fs"
import { type AddressInfo, connect } from "node:net"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { pipeline } from "node:stream"
import { createServer } from "node:tls"
import { API_PREFIX } from "./api.ts"
import type { GitHubStandIn } from "./server.ts"

/** An address on `https://localhost` with a certificate of its own, as a company's server has. */
export async function startTls() {
  const directory = mkdtempSync(join(tmpdir(), "steward-tls-"))
  const [key, cert] = [join(directory, "key.pem"), join(directory, "cert.pem")]
  const request = "req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=localhost".split(" ")
  const names = ["-addext", "subjectAltName=DNS:localhost"]
  execFileSync("openssl", [...request, ...names, "-keyout", key, "-out", cert], { stdio: "pipe" })

  const server = createServer({ key: readFileSync(key), cert: readFileSync(cert) })
  await once(server.listen(0, "127.0.0.1"), "listening")
  const origin = `https://localhost:${(server.address() as AddressInfo).port}`
  const url = origin + API_PREFIX

  return {
    /** For a program that is to use this address, and trust it. */
    environment: { GITHUB_API_URL: url, NODE_EXTRA_CA_CERTS: cert, GIT_SSL_CAINFO: cert },
    /** Moves the stand-in to this address. */
    serve(github: GitHubStandIn) {
      const port = Number(new URL(github.origin).port)
      server.on("secureConnection", (socket) =>
        pipeline(socket, connect(port, "127.0.0.1"), socket, () => socket.destroy()),
      )
      Object.assign(github, { origin, url })
    },
    [Symbol.dispose]() {
      server.close()
      rmSync(directory, { recursive: true, force: true })
    },
  }
}
