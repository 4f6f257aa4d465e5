// Made from src/ by `npm run generate`. Do not edit.
export type Event<Tag extends string, Data = unknown> = {
    readonly _tag: Tag;
} & Readonly<Data>;
/** Compares by value. Field by field, so that the long texts that both rows share cost nothing. */
export declare const isSameRow: <Row extends object>(one: Row, other: Row) => boolean;
/** For each kind of event, the row after it. */
export type Rules<Row, E extends Event<string>> = {
    readonly [Tag in E["_tag"]]: (row: Row, event: Extract<E, Event<Tag>>, now: number) => Row;
};
export declare const applyRule: <Row, E extends Event<string>>(rules: Rules<Row, E>, row: Row, event: E, now: number) => Row;
