import type { Page } from "@playwright/test";
import type { ServerMessage } from "../src/api";
import type { Position } from "../src/rules/position";
import { easy, sitDown } from "./table";

/** Stands between the page and the real server, to hold, change or cut what passes. */
export async function wiretap(page: Page) {
  const held: (() => void)[] = [];
  let holding = false;
  const wire = {
    /** Milliseconds added on the way up. */
    latency: 0,
    down: false,
    sent: [] as { type: string }[],
    toServer: (message) => message,
    toPage: (message: ServerMessage): ServerMessage => message,
    inject: (_: ServerMessage) => {},
    cut: async () => {},
    hold() {
      holding = true;
    },
    release() {
      holding = false;
      for (const send of held.splice(0)) send();
    },
  };
  await page.routeWebSocket(/\/ws$/, (socket) => {
    if (wire.down) return socket.close({ code: 1013 });
    const server = socket.connectToServer();
    socket.onMessage((text) => {
      const message = wire.toServer(JSON.parse(String(text)));
      const send = () => server.send(JSON.stringify(message));
      wire.sent.push(message);
      if (holding) held.push(send);
      else setTimeout(send, wire.latency);
    });
    server.onMessage((text) => socket.send(JSON.stringify(wire.toPage(JSON.parse(String(text))))));
    wire.inject = (message) => socket.send(JSON.stringify(message));
    wire.cut = async () => {
      held.length = 0;
      await socket.close({ code: 1012 });
      await server.close();
    };
  });
  return wire;
}

/** Opens a solo game and shows this position in it: one that no short line of play would reach. */
export async function sitDownAt(page: Page, position: Position) {
  const wire = await wiretap(page);
  wire.toPage = (message) =>
    message.type === "state" && message.board
      ? ({ ...message, board: { ...message.board, ...position } } as ServerMessage)
      : message;
  await sitDown(page, easy.line.slice(0, 4));
  return wire;
}
