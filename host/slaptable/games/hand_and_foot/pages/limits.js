// Generated from the Python types by `make types`. Do not edit.
export const MOST_COUNTED = 999;
export const MOST_TYPED = 999999;
export const MOST_OWN_LINES = 29;
export const LONGEST_LABEL = 30;
export const LARGEST_TERM = 99999;
