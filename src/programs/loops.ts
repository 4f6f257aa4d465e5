/** The names of the Scheduler's loops, for those who run them and those who poke them. */
export const ALARM_LOOP = "alarms"

export const goalLoop = (directory: string): string => `goals in ${directory}`

export const botLoop = (directory: string): string => `bot in ${directory}`
export const scanLoop = (directory: string): string => `scans in ${directory}`
export const taskLoop = (directory: string): string => `tasks in ${directory}`
