// Mouse, pen and touch: a tap, a drag, or a long press that holds cards until a column is tapped.
import { DEAL, move } from "../rules/action";
import { targets } from "../rules/choices";
import { COLUMNS, columnOf, movable } from "../rules/position";
import { land } from "./anim";
import { laneAt, type Point } from "./layout";
import { STOCK } from "./match";
import { part, put } from "./sprite";
import type { Held, Table } from "./table";

/** A pointer that strays less than this has tapped. */
const WOBBLE_PX = 12;
const LONG_PRESS_MS = 450;
/** A second tap on the same spot within this time is the rest of a double click. */
const DOUBLE_TAP_MS = 350;

interface Press {
  readonly pointer: number;
  readonly start: Point;
  readonly corner: Point;
  readonly pile: number;
  readonly count: number;
  readonly time: number;
  readonly timer: number;
  long?: boolean;
  dragged?: Held;
  offset: Point;
}

const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

export function listenToPointer(table: Table, signal: AbortSignal): void {
  const { root, surface } = table;
  // Dragged cards ride in one element, so a frame of the drag moves one layer and paints nothing.
  const hand = part("div", "table-hand");
  let press: Press | undefined;
  let lastTap = { pile: -1, at: { x: 0, y: 0 }, time: 0 };
  let pointerOwnsClick = false;

  const pointOf = (event: PointerEvent, corner: Point) => ({
    x: event.clientX - corner.x,
    y: event.clientY - corner.y,
  });
  const canLift = ({ pile, count }: Press) => count > 0 && count <= movable(columnOf(table.position, pile));

  function down(event: PointerEvent): void {
    // Screen readers press with a pointer of no size; their click is handled below.
    pointerOwnsClick = event.width > 0;
    if (press || event.button !== 0 || !pointerOwnsClick) return;
    const corner = root.getBoundingClientRect();
    const start = pointOf(event, corner);
    const onStock = event.target === table.buttons[STOCK];
    const lane = laneAt(surface.layout, start.x);
    if (!onStock && (lane < 0 || lane >= COLUMNS)) return;
    const timer = window.setTimeout(() => {
      if (!press || press.dragged || table.held || !canLift(press)) return;
      press.long = true;
      table.pickUp(press.pile, press.count);
    }, LONG_PRESS_MS);
    const count = onStock ? 0 : table.countAt(lane, start.y);
    press = {
      pointer: event.pointerId,
      start,
      corner,
      pile: onStock ? STOCK : lane,
      count,
      time: event.timeStamp,
      timer,
      offset: { x: 0, y: 0 },
    };
    root.setPointerCapture(event.pointerId);
  }

  function moved(event: PointerEvent): void {
    if (press?.pointer !== event.pointerId) return;
    const at = pointOf(event, press.corner);
    press.offset = { x: at.x - press.start.x, y: at.y - press.start.y };
    if (!press.dragged && distance(at, press.start) > WOBBLE_PX && canLift(press)) {
      press.dragged = table.hold(press.pile, press.count);
      table.abortDrag = cancel;
      press.dragged.sprites.forEach(land);
      hand.append(...press.dragged.sprites.map(({ el }) => el));
      surface.cards.append(hand);
      // Chromium sorts the whole table into layers again on each move, unless it believes the hand is animated.
      hand
        .animate({ transform: ["translate(0)", "translate(0)"] }, { duration: 1, composite: "add" })
        .pause();
    }
    if (press.dragged) hand.style.transform = `translate(${press.offset.x}px, ${press.offset.y}px)`;
  }

  /** Ends the press, and leaves dragged cards where they are for the next redraw to fly from. */
  function finish({ timer, dragged, offset }: Press): void {
    clearTimeout(timer);
    press = undefined;
    table.abortDrag = undefined;
    for (const animation of hand.getAnimations()) animation.cancel();
    hand.remove();
    for (const sprite of dragged?.sprites ?? []) {
      surface.cards.append(sprite.el);
      land(sprite);
      put(sprite, { x: sprite.at.x + offset.x, y: sprite.at.y + offset.y });
    }
  }

  function cancel(): void {
    if (!press) return;
    finish(press);
    table.release();
    surface.show(table.position);
  }

  function drop({ from, count, sprites }: Held, pointer: Point): void {
    const middle = (sprites[0]?.at.x ?? 0) + surface.layout.cardWidth / 2;
    const lanes = [pointer.x, middle].map((x) => laneAt(surface.layout, x));
    const legal = targets(table.position, from, count);
    const to = lanes.find((lane) => legal.includes(lane)) ?? laneAt(surface.layout, pointer.x);
    const before = table.position;
    if (to !== from && to >= 0 && to < COLUMNS) table.attempt(move(from, to, count));
    table.release();
    if (table.position === before) surface.show(before);
  }

  function tap({ pile, count, start }: Press, time: number): void {
    const sameSpot = pile === lastTap.pile && (pile === STOCK || distance(start, lastTap.at) < 5);
    if (sameSpot && time - lastTap.time < DOUBLE_TAP_MS) return;
    lastTap = { pile, at: start, time };
    if (pile === STOCK) table.attempt(DEAL);
    else if (table.held?.from === pile && count === 0) table.putBack();
    else if (table.held) table.choose(pile);
    else table.tap(pile, count);
  }

  function up(event: PointerEvent): void {
    if (press?.pointer !== event.pointerId) return;
    const ended = press;
    const at = pointOf(event, ended.corner);
    finish(ended);
    if (ended.dragged) {
      drop(ended.dragged, at);
      return;
    }
    // A busy page can run the timer before it hears that a quick tap has ended.
    if (ended.long && event.timeStamp - ended.time >= LONG_PRESS_MS) return;
    if (ended.long) table.release();
    if (ended.pile === STOCK || distance(at, ended.start) <= WOBBLE_PX) tap(ended, event.timeStamp);
  }

  function click(event: MouseEvent): void {
    const pile = table.buttons.indexOf(event.target as HTMLButtonElement);
    if (pile >= 0 && (event.detail === 0 || !pointerOwnsClick)) table.choose(pile);
    pointerOwnsClick = false;
  }

  root.addEventListener("pointerdown", down, { signal });
  root.addEventListener("pointermove", moved, { signal });
  root.addEventListener("pointerup", up, { signal });
  root.addEventListener("pointercancel", (event) => press?.pointer === event.pointerId && cancel(), {
    signal,
  });
  root.addEventListener("click", click, { signal });
  root.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
  window.addEventListener("blur", cancel, { signal });
}
