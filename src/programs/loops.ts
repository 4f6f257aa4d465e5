/** The names of the Scheduler's loops, for those who run them and those who poke them. */
export const ALARM_LOOP = "alarms"

export const goalLoop = (directory: string): string => `goals in ${directory}`
