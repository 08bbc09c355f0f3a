# Where each tool may connect. A tool that is not listed connects nowhere.
#
#   hosts:             names or addresses, as `host`, `host:port` or `*.domain`. They may be private.
#   allow_any_public:  any host but those in loopback, private, link-local and reserved ranges.

# A document that a person adds by its URL.
document_fetch:
  allow_any_public: true
