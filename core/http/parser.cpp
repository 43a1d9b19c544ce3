#include "http/parser.h"

#include "domain/outcome.h"

#include <boost/beast/http/basic_parser.hpp>
#include <boost/beast/http/status.hpp>

namespace hl::http {

namespace beast = boost::beast;

namespace {

QByteArray toBytes(beast::string_view text) {
    return {text.data(), qsizetype(text.size())};
}

template <bool IsRequest>
class BeastParser final : public Parser, private beast::http::basic_parser<IsRequest> {
public:
    BeastParser() {
        this->header_limit(maxHeadSize);
        this->body_limit(std::numeric_limits<std::uint64_t>::max()); // See refuseAbove().
    }

    bool consume(QByteArray& buffer) override {
        qsizetype used = 0;
        beast::error_code error;
        while (!error && used < buffer.size() && !this->is_done())
            used += qsizetype(this->put({buffer.constData() + used, size_t(buffer.size() - used)}, error));
        buffer.remove(0, used);
        if (hasHead())
            refuseAbove(this->content_length().value_or(0));
        if (error == beast::http::error::header_limit || (!this->is_done() && buffer.size() > maxHeadSize))
            throw Rejection(431, "The headers are larger than 32 KiB.");
        if (error && error != beast::http::error::need_more)
            throw Rejection(400, fill("This is not HTTP/1.1: %1.", error.message().c_str()));
        return this->is_done();
    }

    bool endOfStream() override {
        if (!m_hasHead)
            return false;
        beast::error_code error;
        this->put_eof(error);
        return !error;
    }

    [[nodiscard]] bool hasHead() const override { return m_hasHead; }
    [[nodiscard]] bool keepsAlive() const override { return this->keep_alive(); }

private:
    using View = beast::string_view;
    using Code = beast::error_code;

    static void refuseAbove(std::uint64_t size) {
        if (size > Request::maxBodySize)
            throw Rejection(413, "The body is larger than 4 MiB.");
    }

    void on_request_impl(beast::http::verb /*verb*/, View method, View target, int /*version*/,
                         Code& /*error*/) override {
        message.request.method = toBytes(method);
        message.request.target = toBytes(target);
    }
    void on_response_impl(int status, View /*reason*/, int /*version*/, Code& /*error*/) override {
        message.status = status;
    }
    void on_field_impl(beast::http::field /*field*/, View name, View value, Code& /*error*/) override {
        if (!m_hasHead) // A trailer is not a header, and no signature covers it.
            message.request.headers.add(toBytes(name), toBytes(value));
    }
    void on_header_impl(Code& /*error*/) override { m_hasHead = true; }
    void on_chunk_header_impl(std::uint64_t size, View /*extensions*/, Code& /*error*/) override {
        refuseAbove(size);
    }
    size_t on_body_impl(View part, Code& /*error*/) override {
        refuseAbove(size_t(message.request.body.size()) + part.size());
        message.request.body.append(part.data(), qsizetype(part.size()));
        return part.size();
    }
    size_t on_chunk_body_impl(std::uint64_t /*remain*/, View part, Code& error) override {
        return on_body_impl(part, error);
    }
    void on_body_init_impl(const boost::optional<std::uint64_t>& /*length*/, Code& /*error*/) override {}
    void on_finish_impl(Code& /*error*/) override {}

    bool m_hasHead = false;
};

} // namespace

std::unique_ptr<Parser> Parser::create(Kind kind) {
    if (kind == Kind::Request)
        return std::make_unique<BeastParser<true>>();
    return std::make_unique<BeastParser<false>>();
}

QByteArray reasonPhrase(int status) {
    return toBytes(beast::http::obsolete_reason(beast::http::status(status)));
}

} // namespace hl::http
