/** The Quotes pane's script. Article text reaches the page as `textContent` alone. */
import type { Filter, QuoteOrder } from "../library/filter";
import type { Action, Entry, FromPane, Listing, Named, ToPane } from "./paneMessages";

declare function acquireVsCodeApi(): { postMessage(message: FromPane): void };

const TYPING_PAUSE_MS = 200;
const ANY_OUTLET = "\n";
/** The conditions whose controls count once they have changed. */
const CHOSEN = [
  "kinds",
  "outlet",
  "since",
  "until",
  "status",
  "anonymous",
  "reprints",
  "category",
  "code",
] as const;

const extension = acquireVsCodeApi();
const element = (id: string): HTMLElement => document.getElementById(id) as HTMLElement;
const control = (id: string): HTMLInputElement => element(id) as HTMLInputElement;
const list = element("list");

let shown = { list: "", total: 0 };
const states = new WeakMap<HTMLElement, string>();
let isAsking = false;
let canCode = false;
/** The quotes that show in full. None closes by itself, which would move the list under a click. */
const opened = new Set<string>();
/** The quote that Tab comes back to. */
let currentId: string | undefined;

function create(tag: string, className: string, ...content: (string | Node)[]): HTMLElement {
  const created = Object.assign(document.createElement(tag), { className });
  created.append(...content);
  return created;
}

function button(text: string, label: string, onClick: () => void): HTMLElement {
  const created = create("button", "", text);
  created.setAttribute("aria-label", label);
  created.addEventListener("click", (event) => {
    event.stopPropagation();
    onClick();
  });
  return created;
}

const items = (): HTMLElement[] => [...list.children] as HTMLElement[];

/** Only the current quote and its buttons are in the order of Tab. */
function makeCurrent(item: HTMLElement | undefined): void {
  for (const other of [
    ...list.querySelectorAll<HTMLElement>(".current"),
    ...(item ? [item] : []),
  ]) {
    other.classList.toggle("current", other === item);
    for (const part of [other, ...other.querySelectorAll("button")])
      part.tabIndex = other === item ? 0 : -1;
  }
  currentId = item?.dataset.id;
}

function itemOf(entry: Entry, position: number): HTMLElement {
  const act = (action: Action) => (): void =>
    extension.postMessage({ type: "act", action, spot: entry.spot });
  const line = (className: string, text?: string): HTMLElement[] =>
    text ? [create("p", className, text)] : [];
  const evidence = create("p", "quiet", "");
  evidence.setAttribute("aria-live", "polite");
  const open = (): void => {
    opened.add(entry.id);
    item.classList.add("open");
  };
  const explain = (): void => {
    evidence.textContent = evidence.textContent ? "" : `Evidence: ${entry.evidence}`;
  };
  // The other actions wait until the quote is opened, so as not to cover whose it is.
  const copy = button("Copy", "Copy with citation", act("copyQuote"));
  copy.classList.add("quick");
  const actions = [
    ...(entry.isConfirmed
      ? []
      : [button("Confirm", `Confirm ${entry.speaker}`, act("confirmQuote"))]),
    button("Set speaker", "Set speaker", act("setSpeaker")),
    ...(canCode ? [button("Code", "Code this quote", act("codeQuotes"))] : []),
    copy,
    ...(entry.hasVersions ? [button("Compare", "Compare versions", act("compareVersions"))] : []),
    button("Why?", "Show the evidence", explain),
  ];
  const words = entry.line.map(({ text, isReported }) =>
    isReported ? create("strong", "", text) : text,
  );
  const statement = create("p", entry.canBeCutShort ? "statement brief" : "statement", ...words);
  const item = create(
    "article",
    opened.has(entry.id) ? "open" : "",
    statement,
    ...line("doubt", entry.doubts),
    ...line("quiet", entry.note && `Note: ${entry.note}`),
    ...line("codes quiet", entry.codes && `Codes: ${entry.codes}`),
    ...line("byline quiet", entry.byline),
    ...entry.details.flatMap((detail) => line("detail quiet", detail)),
    create("p", "actions", ...actions),
    evidence,
  );
  item.dataset.id = entry.id;
  for (const part of [item, ...actions]) part.tabIndex = -1;
  item.setAttribute(
    "aria-label",
    [statement.textContent, ...entry.details, entry.byline, entry.doubts]
      .filter(Boolean)
      .join(". "),
  );
  item.setAttribute("aria-posinset", String(position));
  item.setAttribute("aria-setsize", String(shown.total));
  item.addEventListener("focusin", () => makeCurrent(item));
  for (const type of ["keydown", "keyup"]) item.addEventListener(type, open);
  item.addEventListener("click", () => {
    if (getSelection()?.isCollapsed === false) return;
    open();
    act("open")();
  });
  item.addEventListener(
    "keydown",
    (event) => event.key === "Enter" && event.target === item && act("open")(),
  );
  return item;
}

/** A quote that is as it was keeps its element, and so the keyboard's place within it. */
function place(entry: Entry, index: number): void {
  const state = JSON.stringify([entry, shown.total, shown.list, canCode]);
  const present = list.children.item(index) as HTMLElement | null;
  if (present && states.get(present) === state) return;
  const item = itemOf(entry, index + 1);
  states.set(item, state);
  if (present) present.replaceWith(item);
  else list.append(item);
}

const pairValue = (pair?: Filter["category"]): string =>
  pair ? `${pair.name}\n${pair.value}` : "";

/** A list of each name's values, and of having none. Without names, it is hidden. */
function drawPairs(id: string, named: Named): void {
  const options = named.flatMap(([name, values]) =>
    [...values, ""].map(
      (value) => new Option(`${name}: ${value || "none"}`, pairValue({ name, value })),
    ),
  );
  (control(id).parentElement as HTMLElement).hidden = !named.length;
  if (document.activeElement !== control(id))
    control(id).replaceChildren(new Option("Any", ""), ...options);
}

function drawControls(listing: Listing): void {
  const { filter, order, outlets, conditions, summary, leftOut } = listing;
  drawPairs("category", listing.categories);
  drawPairs("code", listing.variables);
  const options = [
    new Option("Any", ANY_OUTLET),
    ...outlets.map((outlet) => new Option(outlet, outlet)),
    new Option("Not stated", ""),
  ];
  if (document.activeElement !== control("outlet")) control("outlet").replaceChildren(...options);
  const values = {
    words: filter.words ?? "",
    kinds: filter.kinds?.join() ?? "",
    outlet: filter.outlet ?? ANY_OUTLET,
    since: filter.since ?? "",
    until: filter.until ?? "",
    status: filter.status ?? "",
    anonymous: String(filter.anonymous ?? ""),
    reprints: String(filter.reprints ?? ""),
    category: pairValue(filter.category),
    code: pairValue(filter.code),
    size: String(filter.sample?.size ?? ""),
    seed: filter.sample?.seed ?? control("seed").value,
    order,
  };
  for (const [id, value] of Object.entries(values)) {
    const isBeingTyped =
      document.hasFocus() &&
      document.activeElement === control(id) &&
      control(id).tagName === "INPUT";
    if (!isBeingTyped) control(id).value = value;
  }
  const chips = conditions.map(({ key, label }) =>
    button(`${label} ×`, `Drop the filter ${label}`, () => {
      extension.postMessage({ type: "narrow", key, value: null });
      control("words").value = key === "words" ? "" : control("words").value;
      control("words").focus();
    }),
  );
  element("conditions").replaceChildren(...chips);
  if (element("summary").textContent !== summary) element("summary").textContent = summary;
  element("leftOut").textContent = leftOut;
  document.body.classList.toggle("idle", !conditions.length);
}

function draw(listing: Listing): void {
  const { offset, entries } = listing;
  const isNewList = listing.list !== shown.list;
  if (offset && (isNewList || offset !== list.children.length)) return;
  const hadFocus = list.contains(document.activeElement);
  const position = items().findIndex(({ dataset }) => dataset.id === currentId);
  shown = listing;
  canCode = listing.variables.length > 0;
  if (isNewList) opened.clear();
  entries.forEach((entry, i) => place(entry, offset + i));
  if (!offset) {
    drawControls(listing);
    for (const item of items().slice(entries.length)) item.remove();
    // A quote that a correction has taken off the list hands on to the next.
    const next = items().at(Math.min(Math.max(0, position), entries.length - 1));
    const current = isNewList
      ? items().at(0)
      : (items().find(({ dataset }) => dataset.id === currentId) ?? next);
    if (isNewList) scrollTo(0, 0);
    makeCurrent(current);
    if (hadFocus && document.hasFocus() && !current?.contains(document.activeElement))
      current?.focus({ preventScroll: !isNewList });
  }
  isAsking = false;
  askIfNearEnd();
}

function askIfNearEnd(): void {
  const isNearEnd = list.getBoundingClientRect().bottom < 4 * innerHeight;
  if (isAsking || !isNearEnd || list.children.length >= shown.total) return;
  isAsking = true;
  extension.postMessage({ type: "more" });
}

addEventListener("scroll", askIfNearEnd);

list.addEventListener("keydown", (event) => {
  const all = items();
  const at = all.findIndex(({ dataset }) => dataset.id === currentId);
  const moves: Partial<Record<string, number>> = {
    ArrowDown: at + 1,
    ArrowUp: at - 1,
    PageDown: at + 5,
    PageUp: at - 5,
    Home: 0,
    End: all.length,
  };
  const to = moves[event.key];
  if (to === undefined) return;
  event.preventDefault();
  all[Math.max(0, Math.min(all.length - 1, to))].focus();
});

function sendControl(key: keyof Filter): void {
  const { value } = control(key);
  const isUnset = key === "outlet" ? value === ANY_OUTLET : !value.trim();
  element("problem").textContent = "";
  extension.postMessage({ type: "narrow", key, value: isUnset ? null : value });
}

let typing: ReturnType<typeof setTimeout> | undefined;
control("words").addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(() => sendControl("words"), TYPING_PAUSE_MS);
});
control("words").addEventListener(
  "keydown",
  ({ key }) => key === "ArrowDown" && items().at(0)?.focus(),
);
for (const key of CHOSEN) control(key).addEventListener("change", () => sendControl(key));
for (const id of ["size", "seed"])
  control(id).addEventListener("change", () => {
    element("problem").textContent = "";
    extension.postMessage({
      type: "draw",
      size: control("size").value,
      seed: control("seed").value,
    });
  });
control("order").addEventListener("change", () =>
  extension.postMessage({ type: "sort", order: control("order").value as QuoteOrder }),
);
element("leftOut").addEventListener("click", () => extension.postMessage({ type: "showLeftOut" }));

// A click brings the focus too, so the list must stay where it is under the pointer.
addEventListener("focus", () => {
  if (document.activeElement !== document.body) return;
  (list.querySelector<HTMLElement>(".current") ?? control("words")).focus({ preventScroll: true });
});

addEventListener("message", ({ data }: MessageEvent<ToPane>) => {
  if (data.type === "listing") return draw(data);
  if (data.type === "problem") {
    element("problem").textContent = data.message;
    return;
  }
  const item = items().find(({ dataset }) => dataset.id === data.id);
  if (item) makeCurrent(item);
  item?.scrollIntoView({ block: "nearest" });
});

extension.postMessage({ type: "ready" });
