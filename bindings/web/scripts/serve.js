// Serves site/ to this machine alone, on the port in PORT or on 8000. Any static host does as well.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";

const site = join(import.meta.dirname, "../site");
const TYPES = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

export async function serve(port) {
  const server = createServer((request, response) => {
    // The site is one flat folder, so a file's name is all that an address can choose.
    const name = basename(request.url.split("?")[0]) || "index.html";
    readFile(join(site, name)).then(
      (body) => response.writeHead(200, { "content-type": TYPES[extname(name)] ?? "text/plain" }).end(body),
      () => response.writeHead(404).end("Not found"),
    );
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return { server, address: `http://127.0.0.1:${server.address().port}/` };
}

if (process.argv[1] === import.meta.filename) {
  try {
    console.log(`The page is at ${(await serve(Number(process.env.PORT ?? 8000))).address}`);
  } catch (error) {
    console.error(`cannot serve the page: ${error.message}; set PORT to a free port`);
    process.exitCode = 1;
  }
}
