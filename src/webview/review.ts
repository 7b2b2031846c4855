/**
 * The review page's script. It has the next cards in hand, so it never waits for the extension
 * between two keys.
 */
import { type Choice, narrow } from "./choices";
import type { Card, FromPage, ToPage } from "./reviewMessages";

declare function acquireVsCodeApi(): { postMessage(message: FromPage): void };

/** A key pressed sooner than this after a card was drawn cannot have been meant for it. */
const UNSEEN_MS = 50;
const MOST_SHOWN = 40;

const extension = acquireVsCodeApi();
const element = (id: string): HTMLElement => document.getElementById(id) as HTMLElement;
const input = element("who") as HTMLInputElement;

const cards: Card[] = [];
/**
 * For each card that has been passed, the choice that was taken; undefined where it was skipped.
 */
const passed: (Choice | undefined)[] = [];
let hasAllCards = false;
let librarySpeakers: readonly Choice[] = [];
let shown: readonly Choice[] = [];
let active = 0;
let drawnAt = Infinity;

const currentCard = (): Card | undefined => cards.at(passed.length);

function create(tag: string, text: string): HTMLElement {
  return Object.assign(document.createElement(tag), { textContent: text });
}

function drawChoices(): void {
  const own = currentCard()?.choices ?? [];
  const labels = new Set(own.map(({ label }) => label));
  const elsewhere = input.value ? librarySpeakers.filter(({ label }) => !labels.has(label)) : [];
  shown = own.length ? narrow([...own, ...elsewhere], input.value) : [];
  shown = shown.filter(({ group }, i) => i < MOST_SHOWN || group === "new");
  const rows = shown.map((choice, i) => {
    const row = Object.assign(create("li", choice.label), { id: `choice${i}`, role: "option" });
    row.append(create("small", choice.description));
    row.addEventListener("click", (event) => pass(choice, event));
    return row;
  });
  element("choices").replaceChildren(...rows);
  activate(0);
}

function activate(index: number): void {
  active = Math.max(0, Math.min(shown.length - 1, index));
  const rows = [...element("choices").children];
  rows.forEach((row, i) => row.setAttribute("aria-selected", String(i === active)));
  rows.at(active)?.scrollIntoView({ block: "nearest" });
  input.setAttribute("aria-activedescendant", `choice${active}`);
}

function statusLine(card: Card | undefined): string {
  if (card) return `${card.left} left · ${card.reason}`;
  if (!hasAllCards) return "Reading the articles…";
  const skipped = passed.filter((choice) => !choice).length;
  return `Nothing is left to review${skipped ? `, apart from ${skipped} that you skipped` : ""}.`;
}

function drawCard(): void {
  const card = currentCard();
  document.body.classList.toggle("empty", !card);
  element("status").textContent = statusLine(card);
  element("last").textContent = passed.length ? `Last: ${passed.at(-1)?.label ?? "skipped"}` : "";
  element("article").textContent = card?.article ?? "";
  element("evidence").textContent = card ? `Evidence: ${card.evidence}` : "";
  element("previous").textContent = card?.previousParagraph ?? "";
  element("passage").replaceChildren(
    ...(card?.passage ?? []).map(({ text, isQuote }) => create(isQuote ? "mark" : "span", text)),
  );
  document.querySelector("mark")?.scrollIntoView({ block: "nearest" });
  input.value = "";
  drawChoices();
  drawnAt = card ? performance.now() : Infinity;
  extension.postMessage({ type: "show", card: passed.length });
}

/** Takes a choice, or without one skips the card. */
function pass(choice: Choice | undefined, { timeStamp }: Event): void {
  if (timeStamp < drawnAt + UNSEEN_MS) return;
  if (choice)
    extension.postMessage({ type: "decide", card: passed.length, decision: choice.decision });
  passed.push(choice);
  drawCard();
}

function goBack(): void {
  if (!passed.length) return;
  passed.pop();
  extension.postMessage({ type: "takeBack", card: passed.length });
  drawCard();
}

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
        : once(() => pass(shown[active], event)),
    Escape: close,
  };
  const whenNothingTyped: typeof always = {
    ArrowLeft: once(goBack),
    ArrowRight: once(() => pass(undefined, event)),
  };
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
  if (data.type === "speakers") librarySpeakers = data.choices;
  if (data.type === "problem") element("problem").textContent = data.message;
  if (data.type !== "cards") return;
  const wasWaiting = !currentCard();
  cards.push(...data.cards);
  hasAllCards = data.isLast;
  if (wasWaiting) drawCard();
});

input.focus();
extension.postMessage({ type: "ready" });
