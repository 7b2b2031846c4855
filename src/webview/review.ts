/**
 * The review page's script. It has the next cards in hand, so it waits for the extension only where
 * a decision may have changed them.
 */
import { type Choice, narrow } from "./choices";
import type { Card, FromPage, Hand, Move, ToPage, Value } from "./reviewMessages";

declare function acquireVsCodeApi(): { postMessage(message: FromPage): void };

/** A key pressed sooner than this after a card was drawn cannot have been meant for it. */
const UNSEEN_MS = 50;
const MOST_SHOWN = 40;

const extension = acquireVsCodeApi();
const element = (id: string): HTMLElement => document.getElementById(id) as HTMLElement;
const isCoding = element("page").classList.contains("coding");
const input = element("who") as HTMLInputElement;

let hand: Omit<Hand, "type"> = { cards: [], isLast: false, moves: 0, skipped: 0 };
/** The names that were typed here. A large library offers only its best-known speakers. */
const typedSpeakers: Choice[] = [];
let librarySpeakers: readonly Choice[] = [];
let shown: readonly (Choice | Value)[] = [];
let active = 0;
let drawnAt = Infinity;

const currentCard = (): Card | undefined => hand.cards.at(0);

function create(tag: string, text: string): HTMLElement {
  return Object.assign(document.createElement(tag), { textContent: text });
}

function speakersBeyond(own: readonly Choice[]): Choice[] {
  const ids = new Set(own.map(({ decision }) => decision.identity));
  const others = librarySpeakers.filter(({ decision }) => !ids.has(decision.identity));
  const labels = new Set([...own, ...others].map(({ label }) => label));
  return [...typedSpeakers.filter(({ label }) => !labels.has(label)), ...others];
}

function speakersToShow(): Choice[] {
  const own = currentCard()?.choices ?? [];
  const elsewhere = input.value ? speakersBeyond(own) : [];
  const fitting = own.length ? narrow([...own, ...elsewhere], input.value) : [];
  return fitting.filter(({ group }, i) => i < MOST_SHOWN || group === "new");
}

function drawChoices(): void {
  const coding = currentCard()?.coding;
  shown = coding?.values ?? speakersToShow();
  const rows = shown.map((choice, i) => {
    const row = Object.assign(create("li", choice.label), { id: `choice${i}`, role: "option" });
    if ("key" in choice) row.prepend(create("kbd", choice.key));
    row.append(create("small", choice.description));
    row.addEventListener("click", (event) => pass(choice, event));
    return row;
  });
  element("choices").replaceChildren(...rows);
  // No value is marked at first, so that Enter cannot store one that nobody chose.
  active = -1;
  input.removeAttribute("aria-activedescendant");
  if (!coding) activate(0);
}

function activate(index: number): void {
  active = Math.max(0, Math.min(shown.length - 1, index));
  const rows = [...element("choices").children];
  rows.forEach((row, i) => row.setAttribute("aria-selected", String(i === active)));
  rows.at(active)?.scrollIntoView({ block: "nearest" });
  input.setAttribute("aria-activedescendant", `choice${active}`);
}

function statusLine(card: Card | undefined): string {
  const { isLast, moves, skipped } = hand;
  if (card) return `${card.left} left · ${card.reason}`;
  if (!isLast) return moves ? "One moment…" : "Reading the articles…";
  return `Nothing is left to ${isCoding ? "code" : "review"}${skipped ? `, apart from ${skipped} that you skipped` : ""}.`;
}

/** What a card asks, whatever its place in the line. */
const questionOf = (card: Card | undefined): string => JSON.stringify({ ...card, left: 0 });

/** A card that is as it was keeps its marked row, and any card keeps what was typed for it. */
function takeUp(next: typeof hand): void {
  const before = currentCard();
  hand = next;
  const card = currentCard();
  element("status").textContent = statusLine(card);
  element("last").textContent = hand.last ? `Last: ${hand.last}` : "";
  document.body.classList.toggle("empty", !card && hand.isLast);
  if (before && before.id !== card?.id) input.value = "";
  if (questionOf(before) !== questionOf(card)) drawCard(card);
}

function drawCard(card: Card | undefined): void {
  element("article").textContent = card?.article ?? "";
  element("evidence").textContent = card?.evidence ?? "";
  element("question").textContent = card?.coding?.question ?? "";
  element("previous").textContent = card?.previousParagraph ?? "";
  element("passage").replaceChildren(
    ...(card?.passage ?? []).map(({ text, isQuote }) => create(isQuote ? "mark" : "span", text)),
  );
  document.querySelector("mark")?.scrollIntoView({ block: "nearest" });
  drawChoices();
  drawnAt = card ? performance.now() : Infinity;
  if (card) extension.postMessage({ type: "show", id: card.id });
}

/** Goes on with some of the cards, until the extension answers with a new hand. */
function make(move: Move, cards: readonly Card[], last?: string): void {
  extension.postMessage(move);
  element("problem").textContent = "";
  input.value = "";
  takeUp({ ...hand, cards, last, isLast: false, moves: hand.moves + 1 });
}

/** Takes a choice, or without one skips the card. */
function pass(choice: Choice | Value | undefined, { timeStamp }: Event): void {
  if (timeStamp < drawnAt + UNSEEN_MS) return;
  const [{ id, path, standing }, ...rest] = hand.cards;
  const speaker = choice && "decision" in choice ? choice : undefined;
  if (speaker?.group === "new")
    typedSpeakers.unshift({ ...speaker, group: "elsewhere", description: "typed here" });
  // Any decision but a confirmation may change who said the article's other quotes.
  const isChange = speaker && speaker.decision.verdict !== "confirmed";
  const firstStale = isChange ? rest.findIndex((card) => card.path === path) : -1;
  const sound = firstStale < 0 ? rest : rest.slice(0, firstStale);
  make({ type: "pass", id, standing, choice }, sound, choice?.label ?? "skipped");
}

const goBack = (): void => make({ type: "takeBack" }, []);

const close = (): void => extension.postMessage({ type: "close" });

function actionFor(event: KeyboardEvent): (() => void) | undefined {
  if (event.altKey || event.ctrlKey || event.metaKey || event.isComposing) return undefined;
  // A key that is held down acts once.
  const once = (action: () => void) => (): unknown => event.repeat || action();
  const always: Partial<Record<string, () => void>> = {
    ArrowDown: () => activate(active + 1),
    ArrowUp: () => activate(active - 1),
    Enter:
      event.target instanceof HTMLButtonElement
        ? undefined
        : once(() => active >= 0 && pass(shown[active], event)),
    Escape: close,
  };
  const whenNothingTyped: typeof always = {
    ArrowLeft: once(goBack),
    ArrowRight: once(() => pass(undefined, event)),
  };
  const values = currentCard()?.coding?.values ?? [];
  const value = values.find(({ key }) => key.toLowerCase() === event.key.toLowerCase());
  if (value) return once(() => pass(value, event));
  return always[event.key] ?? (input.value ? undefined : whenNothingTyped[event.key]);
}

document.addEventListener("keydown", (event) => {
  const action = actionFor(event);
  if (!action) return;
  event.preventDefault();
  event.stopPropagation();
  action();
});
input.addEventListener("input", drawChoices);
element("back").addEventListener("click", goBack);
element("skip").addEventListener("click", (event) => pass(undefined, event));
element("close").addEventListener("click", close);
addEventListener("focus", () => input.focus());
addEventListener("click", () => getSelection()?.isCollapsed !== false && input.focus());

addEventListener("message", ({ data }: MessageEvent<ToPage>) => {
  if (data.type === "problem") element("problem").textContent = data.message;
  if (data.type === "cards" && data.moves === hand.moves) takeUp(data);
  if (data.type !== "speakers") return;
  librarySpeakers = data.choices;
  if (input.value && !active) drawChoices();
});

input.focus();
extension.postMessage({ type: "ready" });
