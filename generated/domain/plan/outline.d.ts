// Made from src/ by `npm run generate`. Do not edit.
/** The part of a Markdown tree (mdast) that a plan is read from. */
export interface Node {
    readonly type: string;
    readonly position?: {
        readonly start: {
            readonly offset?: number | undefined;
        };
        readonly end: {
            readonly offset?: number | undefined;
        };
    } | undefined;
    readonly children?: ReadonlyArray<Node>;
    readonly depth?: number;
    readonly ordered?: boolean | null | undefined;
    readonly start?: number | null | undefined;
    readonly url?: string;
    readonly value?: string;
}
export type ParseMarkdown = (text: string) => Node;
/** A stretch of the plan's text. */
export interface Span {
    readonly start: number;
    readonly end: number;
}
/** A heading, and all that follows it up to the next one of its level or above. */
export interface Section extends Span {
    readonly title: string;
    readonly depth: number;
}
/** A box, with all that is nested under it. */
export interface Box extends Span {
    readonly title: string;
    /** What stands between the brackets, and where. */
    readonly mark: string;
    readonly markAt: number;
    readonly isOptional: boolean;
    readonly parent: Box | undefined;
}
export interface Outline {
    readonly text: string;
    readonly blocks: ReadonlyArray<Node>;
    readonly sections: ReadonlyArray<Section>;
    /** In the order of the text. */
    readonly boxes: ReadonlyArray<Box>;
}
export declare const spanOf: ({ position }: Node) => Span;
export declare const isIn: (outer: Span, inner: Span) => boolean;
export declare const textOf: (text: string, { start, end }: Span) => string;
/** Kiro writes `[-]` or `[~]` for work under way, and a star after a box that is optional. */
export declare const BOX: RegExp;
export declare const saysOptional: (title: string) => boolean;
export declare const isTicked: ({ mark }: Box) => boolean;
/** The words of a heading or a paragraph on one line, without their box or bold type. */
export declare const wordsOf: (text: string, node: Node | undefined) => string;
/** `text` has no byte order mark, which the parser would leave out of its offsets. */
export declare const outlineOf: (text: string, parse: ParseMarkdown) => Outline;
