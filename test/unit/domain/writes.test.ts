import { expect, it } from "vitest"
import { writtenPaths } from "../../../src/domain/writes.ts"

it.each([
  ["echo a > /x/a", ["/x/a"]],
  ["echo a >>'/x/a b' 2>&1", ["/x/a b"]],
  ["make 2> /x/log && cat /x/log", ["/x/log"]],
  ["cat <<EOF >/x/a\ntext\nEOF", ["/x/a"]],
  ["cd /x && npm run format", ["/x"]],
  ["ls | tee -a /x/a /x/b", ["/x/a", "/x/b"]],
  ["cp -r /x/a here 2>&1", ["here"]],
  ["mv /x/a here", ["/x/a", "here"]],
  ["sed -Ei s/a/b/ /x/a", ["s/a/b/", "/x/a"]],
  ["sed -n 1p /x/a", []],
  ['echo "a > /x/a"', []],
  ["grep -r word /x", []],
  ["echo 'unclosed > /x/a", []],
  ["echo >", [""]],
  ["echo a\\", []],
])("reads what %j plainly writes", (command, paths) => {
  expect(writtenPaths({ tool: "shell", input: { command } })).toEqual(paths)
})

it("counts the folder that a command runs in", () => {
  expect(writtenPaths({ tool: "bash", input: { command: "ls", workdir: "/x" } })).toEqual(["/x"])
})

it.each(["patch", "apply_patch"])("reads every file that %s touches", (tool) => {
  const patchText = [
    "*** Begin Patch",
    "*** Add File: /x/a",
    "+*** Add File: /x/only-text",
    "*** Update File: b",
    "*** Move to: /x/b",
    "*** Delete File: /x/c ",
    "*** End Patch",
  ].join("\r\n")
  expect(writtenPaths({ tool, input: { patchText } })).toEqual(["/x/a", "b", "/x/b", "/x/c"])
})
