// What the WebAssembly module answers. Each call is a function of the same name in `wasm/src`.

/** A puzzle as the library writes it, and what a player has entered, with 0 for nothing. */
export interface Game {
  puzzle: string;
  title: string;
  entries: number[];
  /** The candidates that a saved game had struck from each cell, as bits. */
  struck: number[];
}

/** Cells are numbered row by row, and the value 0 erases. */
export type Edit =
  | { edit: "clue" | "entry"; cells: number[]; value: number }
  | { edit: "addRule"; kind: string; cells: number[]; numbers: string }
  | { edit: "removeRule"; index: number }
  | { edit: "region"; cells: number[] };

export interface Board {
  game: Game;
  svg: string;
  /** The side of a cell, in the picture's units. */
  pitch: number;
  cells: { row: number; column: number; label: string }[];
  /** How each value is written, from 1. */
  symbols: string[];
  rules: { name: string; meaning: string; cells: number[] }[];
}

export interface Kind {
  name: string;
  noun: string;
  meaning: string;
  shape: "Whole" | "Cell" | "Pair" | "Square" | "Set" | "Line" | "List" | "Edge" | "Diagonal";
  /** What its number is called, if it takes one. */
  number: string | null;
}

export interface Catalogue {
  kinds: Kind[];
  variants: string[];
  levels: string[];
}

/** Something to tell the user, and perhaps a picture of it. */
export interface Answer {
  headline: string;
  detail?: string;
  tone?: "good" | "bad" | null;
  svg?: string | null;
  /** The cells to cross out. */
  wrong?: number[];
}

export interface Hint {
  steps: Answer[];
  /** The game with the last step's digit entered. */
  after: Game | null;
}

export interface Matrix {
  items: string[];
  options: { name: string; items: number[] }[];
}

/** Algorithm X after some steps. */
export interface Frame extends Answer {
  step: number;
  isLast: boolean;
  svg: string;
  covered: boolean[];
  hidden: boolean[];
  tried: number[];
  item: number | null;
  option: number | null;
}

export interface Racer {
  svg: string;
  nodes: number;
  isDone: boolean;
}

/** An exact-cover problem: a size for queens and Langford pairs, and otherwise a file's text. */
export interface Source {
  kind: "queens" | "langford" | "tiling" | "file";
  text: string;
}

export interface Cover extends Answer {
  /** Whether there was a solution with the index that was asked for. */
  isFound: boolean;
  options: { position: number; text: string }[];
}

export interface Api {
  catalogue(request: null): Catalogue;
  /** The puzzle at an index of a file, and how many the file has. */
  open(request: { bytes: Uint8Array; index: number; ignoresDecorations: boolean }): {
    board: Board | null;
    error: string | null;
    total: number;
  };
  blank(size: number): Board;
  edit(request: { game: Game; edits: Edit[] }): Board;
  solve(game: Game): Answer;
  verdict(game: Game): Answer;
  candidates(game: Game): Answer;
  count(game: Game): Answer;
  rate(game: Game): Answer;
  check(game: Game): Answer;
  hint(game: Game): Hint;
  generate(request: { size: number; variant: string; level: string; seed: number }): Board;
  matrix(puzzle: string): Matrix;
  dance(request: { puzzle: string; step: number; toChoice: boolean }): Frame;
  race(request: { puzzle: string; nodes: number }): { links: Racer; backtracking: Racer };
  coverOpen(request: { bytes: Uint8Array }): Source;
  coverSolution(request: { source: Source; index: number }): Cover;
  coverCount(request: { source: Source; upToSymmetry: boolean }): Answer;
  coverEstimate(source: Source): Answer;
  coverExplain(source: Source): Answer;
}

export type Request<Name extends keyof Api> = Parameters<Api[Name]>[0];
export type Reply<Name extends keyof Api> = ReturnType<Api[Name]>;

export interface Progress {
  /** From 0 to 1, where it is known. */
  share: number | null;
  text: string;
}

export type ToWorker = { module: WebAssembly.Module } | { name: keyof Api; request: unknown };
export type FromWorker =
  { progress: Progress } | { response: unknown } | { error: string; isFatal: boolean };
