// Made from src/ by `npm run generate`. Do not edit.
/** Something that the reviewer asks Steward to read for it. */
export type LookUp = {
    readonly kind: "file";
    readonly path: string;
    readonly range?: LineRange;
} | {
    readonly kind: "search";
    readonly pattern: string;
} | {
    readonly kind: "list";
    readonly glob: string;
};
export interface LineRange {
    readonly from: number;
    readonly to: number;
}
export interface Match {
    readonly path: string;
    readonly line: number;
    /** The line, or the part of a long one around the match. */
    readonly text: string;
}
export interface Matches {
    readonly matches: ReadonlyArray<Match>;
    /** True if the search was stopped because there were too many. */
    readonly isCut: boolean;
}
/** An answer, cut down to about this many bytes. It says what it leaves out. */
export type Answer = (room: number) => string;
/** Reads the value of a `file:`, `search:` or `list:` line. */
export declare const readLookUp: (kind: LookUp["kind"], value: string) => LookUp;
/** Gives short answers all that they need, and the others equal shares of the rest. */
export declare const shareRoom: (answers: ReadonlyArray<Answer>, room: number) => ReadonlyArray<string>;
export declare const linesOf: (text: string) => ReadonlyArray<string>;
/** A file, or a range of its lines. One that is too large comes as an outline and its first part. */
export declare const showFile: (path: string, text: string, range?: LineRange) => Answer;
/**
 * Derived files come last. When the matches do not all fit, each file gives its first few, so that
 * no one file crowds out the rest.
 */
export declare const showMatches: ({ matches, isCut }: Matches) => Answer;
/** When they do not all fit, folders are folded into a count, the deepest first. */
export declare const showPaths: (paths: ReadonlyArray<string>) => Answer;
