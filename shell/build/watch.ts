// ./dev serve --watch: rebuilds the development site after each edit and reloads the open pages.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { watch } from "node:fs";
import { readFile, rm, writeFile } from "node:fs/promises";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import sirv from "sirv";
import { writeSite } from "./site.ts";

const SITE_DIRECTORY = "build/dev/site";
const SOURCE_DIRECTORIES = ["core", "web", "shell", "assets"];
// An editor's save can be several file events.
const DEBOUNCE_MS = 100;

async function buildSite(): Promise<void> {
  const cmake = spawn("cmake", ["--build", "build/dev", "--target", "coppice"], { stdio: "inherit" });
  const [exitCode] = await once(cmake, "close");
  if (exitCode !== 0) throw new Error(`cmake exited with code ${exitCode}`);
  await rm(SITE_DIRECTORY, { recursive: true, force: true }); // each build has new file names
  // Splitting takes time, so the development build's second module is empty.
  const moduleBytes = {
    main: await readFile("build/dev/coppice.wasm"),
    screens: Buffer.from("\0asm\x01\0\0\0"),
  };
  await writeSite(SITE_DIRECTORY, "dev", moduleBytes, { extraScripts: '<script src="reload.js"></script>' });
  await writeFile(
    `${SITE_DIRECTORY}/reload.js`,
    'new EventSource("builds").onmessage = () => location.reload();',
  );
}

let change = Promise.withResolvers<void>();
for (const directory of SOURCE_DIRECTORIES) watch(directory, { recursive: true }, () => change.resolve());

const subscribers = new Set<ServerResponse>();
const serveFile = sirv(SITE_DIRECTORY, { dev: true });
const server = createServer((request, response) => {
  if (request.url !== "/builds") return serveFile(request, response);
  response.writeHead(200, { "Content-Type": "text/event-stream" }).flushHeaders();
  subscribers.add(response);
  response.on("close", () => subscribers.delete(response));
});
await once(server.listen(Number(process.argv[2]), "127.0.0.1"), "listening");
const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;

for (;;) {
  const start = performance.now();
  try {
    await buildSite();
    for (const response of subscribers) response.write("data: built\n\n");
    console.log(`Built in ${((performance.now() - start) / 1000).toFixed(1)} s. Coppice is at ${url}`);
  } catch (error) {
    console.error(`The build failed (${(error as Error).message}). Waiting for the next edit.`);
  }
  await change.promise;
  await sleep(DEBOUNCE_MS);
  change = Promise.withResolvers();
}
