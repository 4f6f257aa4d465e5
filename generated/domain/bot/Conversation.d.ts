// Made from src/ by `npm run generate`. Do not edit.
import { Schema } from "effect";
/** Something that an author, or the bot if `from` is null, said. */
export declare const Remark: Schema.Struct<{
    readonly from: Schema.NullOr<Schema.String>;
    readonly text: Schema.String;
    readonly prose: Schema.String;
}>;
export type Remark = typeof Remark.Type;
export declare const Feedback: Schema.Struct<{
    /** The comment's or the review's, if it is one. */
    readonly id: Schema.optionalKey<Schema.Int>;
    readonly text: Schema.String;
    readonly thread: Schema.Int;
    /** The inline threads that it was given in, each by its first comment. */
    readonly inline: Schema.withDecodingDefaultKey<Schema.$Array<Schema.Int>, never>;
    /** Whether it asks for the base to be merged in. */
    readonly wantsUpdate: Schema.withDecodingDefaultKey<Schema.Boolean, never>;
}>;
export type Feedback = typeof Feedback.Type;
/** An author's comment or review that is no command, until a model has told what it is meant to do. */
export declare const Unsorted: Schema.Struct<{
    /** The comment's or the review's. */
    readonly id: Schema.Int;
    readonly from: Schema.String;
    readonly text: Schema.String;
    readonly thread: Schema.Int;
    readonly inline: Schema.$Array<Schema.Int>;
    /** What gets the bot's reaction. */
    readonly targets: Schema.$Array<Schema.Struct<{
        readonly kind: Schema.Literals<readonly ["issue", "comment", "inline"]>;
        readonly id: Schema.Int;
    }>>;
    readonly mentionsBot: Schema.Boolean;
    readonly isApproval: Schema.Boolean;
    /** The post of the question that it can be the answer to. */
    readonly follows: Schema.NullOr<Schema.String>;
}>;
export type Unsorted = typeof Unsorted.Type;
/**
 * A write to the conversation that is decided on and not yet known to be made. The kind `seen` is a
 * reaction to `target`, `edit` is a new text for it, `close` closes it, and `dequeue` takes a pull
 * request out of the merge queue. Every other kind is a new comment, which with a `target` goes into
 * that inline thread.
 */
export declare const Post: Schema.Struct<{
    readonly kind: Schema.String;
    readonly id: Schema.String;
    readonly thread: Schema.Int;
    readonly text: Schema.String;
    /** What must survive if the text is cut. */
    readonly closing: Schema.NullOr<Schema.String>;
    readonly target: Schema.withDecodingDefaultKey<Schema.NullOr<Schema.Struct<{
        readonly kind: Schema.Literals<readonly ["issue", "comment", "inline"]>;
        readonly id: Schema.Int;
    }>>, never>;
}>;
export type Post = typeof Post.Type;
/** What was said, by people and by the bot. */
export declare const Conversation: Schema.Struct<{
    readonly request: Schema.Struct<{
        readonly title: Schema.String;
        readonly body: Schema.String;
        readonly prose: Schema.String;
        readonly byStranger: Schema.Boolean;
        /** Who wrote it. */
        readonly reporter: Schema.withDecodingDefaultKey<Schema.NullOr<Schema.String>, never>;
    }>;
    readonly dialogue: Schema.$Array<Schema.Struct<{
        readonly from: Schema.NullOr<Schema.String>;
        readonly text: Schema.String;
        readonly prose: Schema.String;
    }>>;
    /** On a stranger's issue, what an author said yes to. */
    readonly statement: Schema.NullOr<Schema.String>;
    readonly lastCommentID: Schema.Int;
    readonly quotes: Schema.$Array<Schema.Struct<{
        readonly from: Schema.String;
        readonly text: Schema.String;
    }>>;
    /** While there are any, nothing starts, is pushed or is merged: one of them may say to stop. */
    readonly unsorted: Schema.$Array<Schema.Struct<{
        /** The comment's or the review's. */
        readonly id: Schema.Int;
        readonly from: Schema.String;
        readonly text: Schema.String;
        readonly thread: Schema.Int;
        readonly inline: Schema.$Array<Schema.Int>;
        /** What gets the bot's reaction. */
        readonly targets: Schema.$Array<Schema.Struct<{
            readonly kind: Schema.Literals<readonly ["issue", "comment", "inline"]>;
            readonly id: Schema.Int;
        }>>;
        readonly mentionsBot: Schema.Boolean;
        readonly isApproval: Schema.Boolean;
        /** The post of the question that it can be the answer to. */
        readonly follows: Schema.NullOr<Schema.String>;
    }>>;
    /** What waits for the next round. */
    readonly feedback: Schema.$Array<Schema.Struct<{
        /** The comment's or the review's, if it is one. */
        readonly id: Schema.optionalKey<Schema.Int>;
        readonly text: Schema.String;
        readonly thread: Schema.Int;
        /** The inline threads that it was given in, each by its first comment. */
        readonly inline: Schema.withDecodingDefaultKey<Schema.$Array<Schema.Int>, never>;
        /** Whether it asks for the base to be merged in. */
        readonly wantsUpdate: Schema.withDecodingDefaultKey<Schema.Boolean, never>;
    }>>;
    readonly outbox: Schema.$Array<Schema.Struct<{
        readonly kind: Schema.String;
        readonly id: Schema.String;
        readonly thread: Schema.Int;
        readonly text: Schema.String;
        /** What must survive if the text is cut. */
        readonly closing: Schema.NullOr<Schema.String>;
        readonly target: Schema.withDecodingDefaultKey<Schema.NullOr<Schema.Struct<{
            readonly kind: Schema.Literals<readonly ["issue", "comment", "inline"]>;
            readonly id: Schema.Int;
        }>>, never>;
    }>>;
    readonly posts: Schema.Int;
    readonly statusComment: Schema.NullOr<Schema.Struct<{
        /** What triage said that the bot will do. */
        readonly intro: Schema.String;
        /** The text that was last decided on. */
        readonly shown: Schema.String;
        readonly postID: Schema.NullOr<Schema.String>;
        readonly commentID: Schema.NullOr<Schema.Int>;
    }>>;
    /** Lines of the status comment that hold for the whole task. */
    readonly notes: Schema.$Array<Schema.String>;
    /** What is said only once, and has been. */
    readonly told: Schema.$Array<Schema.Literals<readonly ["over", "no-plan", "no-budget"]>>;
    /** The comment that ended the last round. */
    readonly resultCommentID: Schema.Int;
    /** Rounds and replies since a person last said /retry, for `maxRounds`. */
    readonly rounds: Schema.Int;
    readonly replies: Schema.Int;
}>;
