// The shapes of `review/rows.rs`.

/** @typedef {{ method: string, with?: string, date?: string, sample?: number, exceptions?: number }} Fieldwork */

/** @typedef {{ by: string, at: string, reason: string, bulk?: boolean, as_suggested?: boolean, revision?: number, fieldwork?: Fieldwork }} Decision */

/**
 * @typedef {object} Guide
 * @property {string} [asks]
 * @property {string[]} [points]
 * @property {string[]} [documents]
 * @property {string[]} [records]
 * @property {string} [risk]
 * @property {string} [remedy]
 * @property {string} [owner]
 */

/**
 * @typedef {object} Citation
 * @property {string} [document_id]
 * @property {string} document
 * @property {string} quote
 * @property {string} [text] The quote without its markup.
 * @property {[number, number]} [place] Its block, and the byte within that.
 * @property {string} [location]
 * @property {string} [date]
 * @property {string} [shows]
 * @property {string} [lead] The words that introduce a list's item or a table's row.
 * @property {string} [stance]
 * @property {number[]} [points] Those of its row that it speaks of, from 1.
 * @property {boolean} [came_up] It took a dropped quote's place, and is no evidence until kept.
 * @property {string} [by]
 */

/**
 * @typedef {object} Previous A stale decision, or the earlier assessment's.
 * @property {string} id
 * @property {string | number | null} value
 * @property {number} [target]
 * @property {string} [grade]
 * @property {string} [design]
 * @property {string} [operation]
 * @property {string} reason
 * @property {string} [provider]
 * @property {string} by
 * @property {string} at
 * @property {boolean} [earlier]
 * @property {boolean} [control_changed]
 * @property {boolean} [documents_changed]
 * @property {{ added: boolean, text: string }[]} [changes]
 */

/**
 * @typedef {object} Row
 * @property {string} key
 * @property {string} id
 * @property {string} [framework]
 * @property {string} seen
 * @property {string} title
 * @property {string} value
 * @property {string} [proposed] What the agent proposed, if that was a judgement.
 * @property {Decision} [decision]
 * @property {Previous} [previous]
 * @property {boolean} [stale]
 * @property {{ framework?: string, id: string, title?: string, added?: boolean }[]} related
 * @property {Guide} [guide]
 * @property {number} [position] A requirement's place in its standard's order.
 * @property {boolean} [is_control] It is a requirement and a control in one.
 * @property {boolean} [mandatory]
 * @property {boolean} [tests_operation]
 * @property {{ name: string, status: string, document?: string }} [required]
 * @property {string} [by_controls]
 * @property {boolean} [adoptable]
 * @property {string} [grade]
 * @property {string} [design]
 * @property {string} [operation]
 * @property {string} [documented]
 * @property {string} [root_cause]
 * @property {string} [corrective_action]
 * @property {string} [owner]
 * @property {string} [added_controls]
 * @property {boolean} [excluded]
 * @property {{ key: string, name: string, reason: string }[]} [exclusions]
 * @property {string} [domain]
 * @property {number} [weight]
 * @property {string} [description]
 * @property {string} [rationale]
 * @property {string} [flag]
 * @property {string} [provider]
 * @property {string} [target]
 * @property {number} [highest_level]
 * @property {string} [criteria]
 * @property {Citation[]} [citations]
 * @property {Citation[]} [dropped]
 * @property {string[]} [points]
 * @property {boolean} [has_spare] Dropping a quote would bring a candidate up.
 * @property {{ status: string, reason: string }} [suggestion]
 * @property {boolean} [requoted] The server has yet to say what follows from a change to its quotes.
 * @property {Decision[]} [notes]
 */

export const NO_VALUE = "unrated";
