// The form that adds a rule on the selected cells, and the list that removes one.

import { capitalised, find, make } from "../dom";
import type { Board, Edit, Kind } from "../engine/api";
import type { BoardControl } from "./board";

const HOW_TO_DRAW: Record<Kind["shape"], string> = {
  Whole: "It holds for the whole board, so just add it.",
  Cell: "Click a cell, or drag over several.",
  Pair: "Drag from one cell to its neighbour.",
  Square: "Click the top left of its four cells.",
  Set: "Drag over its cells.",
  Line: "Drag along it, from its start.",
  List: "Click its cells in order, and add it.",
  Edge: "Drag over the first two cells, from the edge where its clue stands.",
  Diagonal: "Drag over the first two cells of the diagonal, from the edge.",
};

/** Regions are part of the board, not rules of its list, but are drawn in the same way. */
const REGION: Kind = {
  name: "region",
  noun: "jigsaw region",
  meaning: "It holds each digit once. Other regions make room, and those drawn before stay.",
  shape: "List",
  number: null,
};

export class RuleTool {
  private readonly select = find("rule-kind", HTMLSelectElement);
  private readonly number = find("rule-number", HTMLInputElement);
  private kinds: Kind[] = [];

  constructor(
    private readonly control: BoardControl,
    private readonly edit: (edit: Edit, then?: () => void) => void,
  ) {
    this.select.onchange = () => this.describe();
    find("rule-form", HTMLFormElement).onsubmit = (event) => {
      event.preventDefault();
      this.add();
    };
  }

  offer(kinds: Kind[]): void {
    this.kinds = [...kinds, REGION];
    const group = (label: string, isWhole: boolean) => {
      const chosen = this.kinds.filter((kind) => (kind.shape === "Whole") === isWhole);
      const options = chosen.map((kind) => new Option(capitalised(kind.noun), kind.name));
      return make("optgroup", { label }, ...options.sort((a, b) => a.text.localeCompare(b.text)));
    };
    this.select.replaceChildren(group("Drawn on cells", false), group("For the whole board", true));
    this.select.value = "thermo";
    this.describe();
  }

  /** Whether its cells are picked one by one, since they need not touch. */
  isPicking(): boolean {
    return this.kind()?.shape === "List";
  }

  /** Adds the rule that was just drawn, or first asks for its number. */
  finishDrawing(): void {
    const kind = this.kind();
    const needed = kind && ["Cell", "Square", "Set"].includes(kind.shape) ? 1 : 2;
    if (!kind || kind.shape === "Whole" || this.control.selection.length < needed) return;
    if (kind.number) this.number.select();
    else this.add();
  }

  /** Removes a rule that has a selected cell. */
  erase(board: Board): void {
    const isSelected = (cell: number) => this.control.selection.includes(cell);
    const index = board.rules.findLastIndex((rule) => rule.cells.some(isSelected));
    if (index >= 0) this.edit({ edit: "removeRule", index });
  }

  list(board: Board): void {
    const chips = board.rules.map(({ name, meaning }, index) => {
      const button = make("button", { type: "button", title: meaning }, `${capitalised(name)} ✕`);
      button.ariaLabel = `Remove ${name}`;
      button.onclick = () => {
        // Positions shift once it is gone.
        for (const chip of chips) chip.inert = true;
        this.edit({ edit: "removeRule", index });
      };
      return make("li", {}, button);
    });
    find("rule-list", HTMLUListElement).replaceChildren(...chips);
  }

  private kind(): Kind | undefined {
    return this.kinds.find((kind) => kind.name === this.select.value);
  }

  private describe(): void {
    const kind = this.kind();
    if (!kind) return;
    const how =
      kind === REGION ? "Click or drag over its cells, and add it." : HOW_TO_DRAW[kind.shape];
    find("rule-help", HTMLElement).textContent = `${kind.meaning} ${how}`;
    find("rule-number-name", HTMLElement).textContent = kind.number;
    find("rule-number-field", HTMLElement).hidden = !kind.number;
    this.number.value = "";
  }

  private add(): void {
    const kind = this.kind();
    if (!kind) return;
    const cells = kind.shape === "Whole" ? [] : this.control.selection;
    if (kind === REGION) return this.edit({ edit: "region", cells }, () => this.control.select([]));
    this.edit({ edit: "addRule", kind: kind.name, cells, numbers: this.number.value }, () =>
      this.control.select(cells.slice(-1)),
    );
  }
}
