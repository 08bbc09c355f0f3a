// The shapes of `review/rows.rs`, and of a decision on its way to the server.

/** @typedef {{ by: string, at: string, reason: string, bulk: boolean }} Decision */

/**
 * @typedef {object} Citation
 * @property {string} [document_id]
 * @property {string} document
 * @property {string} location
 * @property {string} quote
 * @property {string} [date]
 * @property {string} [shows]
 */

/**
 * @typedef {object} Previous
 * @property {string} id
 * @property {string} value
 * @property {string} reason
 * @property {string | null} provider
 * @property {string} by
 * @property {string} at
 * @property {boolean} control_changed
 * @property {boolean} documents_changed
 */

/**
 * @typedef {object} Row
 * @property {string} key
 * @property {string} id
 * @property {string | null} framework
 * @property {string} title
 * @property {string} domain
 * @property {number} weight
 * @property {string} description
 * @property {{ framework: string | null, id: string, title: string | null }[]} related
 * @property {string} value
 * @property {string | null} proposed
 * @property {string} rationale
 * @property {string | null} flag
 * @property {boolean} excluded
 * @property {string | null} provider
 * @property {number | null} target
 * @property {string} criteria
 * @property {Citation[]} citations
 * @property {Decision[]} notes
 * @property {Decision | null} decision
 * @property {Previous | null} previous
 */

/**
 * @typedef {object} Edit
 * @property {string} key
 * @property {string} id
 * @property {string | null} framework
 * @property {string} reason
 * @property {string} [value] Without one it is a note.
 * @property {string} [provider]
 * @property {number} [target]
 * @property {Citation[]} [citations]
 */

/**
 * @typedef {object} Entry One command in the outbox.
 * @property {string} id
 * @property {number} at
 * @property {Edit[]} edits
 * @property {boolean} bulk
 * @property {number} [seen]
 * @property {boolean} reopen
 * @property {{ message: string, isWarning: boolean }} [refusal]
 */

export const NO_VALUE = "unrated";
