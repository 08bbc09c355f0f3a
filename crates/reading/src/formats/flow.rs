//! Collects the blocks of a document whose tables may nest.

use crate::{Block, Limit, Role, Unreadable};

type Cell = Vec<Block>;

#[derive(Default)]
pub(super) struct Flow {
    blocks: Vec<Block>,
    /// The current row of each open table, the outermost first.
    rows: Vec<Vec<Cell>>,
}

impl Flow {
    pub(super) fn push(&mut self, block: Block) {
        if !block.text.is_empty() {
            let cell = self.rows.iter_mut().rev().find_map(|row| row.last_mut());
            cell.unwrap_or(&mut self.blocks).push(block);
        }
    }

    pub(super) fn is_in_table(&self) -> bool {
        !self.rows.is_empty()
    }

    pub(super) fn open_table(&mut self) -> Result<(), Unreadable> {
        self.rows.push(Vec::new());
        Limit::TableNesting.check(self.rows.len())
    }

    pub(super) fn open_cell(&mut self) {
        if let Some(row) = self.rows.last_mut() {
            row.push(Vec::new());
        }
    }

    pub(super) fn close_row(&mut self) {
        let mut cells = self.rows.last_mut().map(std::mem::take).unwrap_or_default();
        cells.retain(|cell| !cell.is_empty());
        if cells.len() == 1 || cells.iter().any(is_layout) {
            cells.into_iter().flatten().for_each(|block| self.push(block));
        } else {
            let text = |cell: Cell| cell.into_iter().map(|b| b.text).collect::<Vec<_>>().join(" ");
            self.push(Block::row(cells.into_iter().map(text)));
        }
    }

    pub(super) fn close_table(&mut self) {
        self.close_row();
        self.rows.pop();
    }

    pub(super) fn into_blocks(mut self) -> Vec<Block> {
        while self.is_in_table() {
            self.close_table();
        }
        self.blocks
    }
}

/// Whether a cell holds a part of the document, because the table only arranges the page.
fn is_layout(cell: &Cell) -> bool {
    let has = |wanted: fn(Role) -> bool| cell.iter().any(|block| wanted(block.role));
    cell.len() > 12
        || has(|role| role == Role::TableRow)
        || cell.len() > 1 && has(|role| matches!(role, Role::Heading(_)))
}
