import { readFileSync } from "node:fs";
import { join } from "node:path";
import pg from "pg";

/** Runs a statement on the test server's private Postgres. */
export async function query(sql: string, ...values: unknown[]) {
  const client = new pg.Client(readFileSync(join(process.env.E2E_DATA_DIR ?? "", "postgres.url"), "utf8"));
  await client.connect();
  try {
    return (await client.query(sql, values)).rows;
  } finally {
    await client.end();
  }
}

/** A running race's seed and winning line. The server tells nobody these, so they come from its log. */
export async function secretDeal(raceId: string): Promise<{ seed: string; line: string[] }> {
  const rows = await query(
    "SELECT data FROM events WHERE position(convert_to($1, 'UTF8') IN data) > 0",
    raceId,
  );
  const { deal } = rows.map(({ data }) => JSON.parse(data.toString())).find((event) => event.start).start;
  return { seed: deal.seed, line: deal.line.split(" ") };
}
