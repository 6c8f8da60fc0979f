import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const repository = fileURLToPath(new URL("../..", import.meta.url));

/**
 * Builds the real server, with web/dist as it stands, and runs it on a private Postgres for all tests.
 * Tests find it through E2E_URL, E2E_BINARY and E2E_DATA_DIR.
 */
export default async function startServer() {
  const folder = mkdtempSync(join(tmpdir(), "spiderrace-"));
  // Under root, Postgres runs as another user, who must be able to reach its files.
  chmodSync(folder, 0o755);
  const binary = join(folder, "spiderrace");
  const dataDir = join(folder, "data");
  execFileSync("go", ["build", "-o", binary, "./cmd/spiderrace"], { cwd: repository, stdio: "inherit" });

  const flags = ["--addr", "127.0.0.1:0", "--data-dir", dataDir, "--countdown", "1s", "--no-rate-limits"];
  // The developer's own settings must not point the tests at a database that matters.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(SPIDERRACE_.*|DATABASE_URL|PORT)$/.test(name)),
  );
  const server = spawn(binary, flags, { env });
  const exited = once(server, "exit");

  let output = "";
  const url = await new Promise<string>((resolve, reject) => {
    const read = (chunk: Buffer) => {
      output += chunk;
      const address = output.match(/http:\/\/(127\.0\.0\.1|localhost):[1-9]\d*(?=\D)/);
      if (address) resolve(address[0]);
    };
    server.stdout.on("data", read);
    server.stderr.on("data", read);
    exited.then(() => reject(new Error(`The server stopped before it was ready:\n${output}`)));
  });
  Object.assign(process.env, { E2E_URL: url, E2E_BINARY: binary, E2E_DATA_DIR: dataDir });

  return async () => {
    server.kill("SIGTERM");
    await exited;
    rmSync(folder, { recursive: true, force: true });
  };
}
