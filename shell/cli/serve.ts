import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import sirv from "sirv";
import { InputError } from "../api/errors.ts";
import { type Command, parseCommandLine } from "./command.ts";

export const serve: Command = {
  summary: "serve the page to this computer",
  help: `Usage: coppice serve [--port N]

Serves the page on 127.0.0.1 until stopped.

  --port N  the port (default 8080; 0 picks a free one)`,

  async run(args) {
    const { values } = parseCommandLine(args, { port: { type: "string", default: "8080" } });
    const server = createServer(sirv(fileURLToPath(new URL("site", import.meta.url)), { dev: true }));
    try {
      await once(server.listen(Number(values.port), "127.0.0.1"), "listening");
    } catch (error) {
      throw new InputError(
        `Cannot serve on port ${values.port}; choose another (${(error as Error).message}).`,
      );
    }
    console.log(`Coppice is at http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  },
};
