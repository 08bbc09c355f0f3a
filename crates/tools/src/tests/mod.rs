mod actions;
mod drafts;
mod fixture;
mod gateway;
mod http;
mod limits;
mod output;
mod shared_data;
