// Made from src/ by `npm run generate`. Do not edit.
import type { Body, Comment } from "./forge.ts";
import type { Remark } from "./Conversation.ts";
import type { Audience } from "./TaskEvent.ts";
declare const CONTROLS: readonly ["stop", "retry", "status", "restart", "draft", "update"];
export type Control = (typeof CONTROLS)[number];
export type Reading = {
    readonly _tag: "Control";
    readonly command: Control;
} | {
    readonly _tag: "Permission";
    readonly id: string;
    readonly allowed: boolean;
} | {
    readonly _tag: "Merge";
} | {
    readonly _tag: "Nearly";
    readonly meant: string;
}
/** `meant` is a command among the words, which does not count there. */
 | {
    readonly _tag: "Words";
    readonly meant?: string;
} | {
    readonly _tag: "Nothing";
};
export type Written = Pick<Comment, "author" | "body">;
export declare const isFromAuthor: ({ author, body }: Written, { isAuthor }: Audience) => boolean;
export declare const attributed: (login: string, text: string) => string;
export declare const toRemark: ({ author, body }: Written) => Remark;
export declare const hasMention: (prose: string, mentions: ReadonlyArray<string>) => boolean;
/** True of all Markdown that has one of the mentions, and of some that does not. */
export declare const mayHaveMention: (raw: string, mentions: ReadonlyArray<string>) => boolean;
/**
 * What an author's comment is: one thing only. A command counts only as the whole of it. A stop is
 * read more freely, since one too many costs only a `/retry`.
 */
export declare const readComment: (body: Body, { mentions, config }: Audience) => Reading;
/** Whether a comment only tries to answer a permission request, and so holds nothing to keep. */
export declare const triesToPermit: ({ visible, prose }: Body) => boolean;
/** The last `/base NAME` or `Base branch: NAME` that has a line to itself. */
export declare const baseShortcut: (prose: string) => string | undefined;
/** Whether a branch's whole name is in the text. Scripts without spaces may touch it. */
export declare const namesBranch: (prose: string, branch: string) => boolean;
export declare const hasPlanLine: (prose: string) => boolean;
/** False for "please fix this". Whether more than that is a clear instruction is for a model to say. */
export declare const saysWhatToDo: (prose: string) => boolean;
/** For when a model has not said. A worker cannot merge, and would only copy the base's files in. */
export declare const asksForUpdate: (text: string) => boolean;
export {};
