use super::*;

fn lines(file: impl AsRef<[u8]>) -> Vec<String> {
    let text = decode(Path::new("orders.3"), file.as_ref()).unwrap();
    text.lines().map(|line| line.text.to_owned()).filter(|line| !line.is_empty()).collect()
}

fn message(content_type: &str, encoding: &str, body: &str) -> String {
    format!(
        "From: ada@example.org\r\nContent-Type: {content_type}\r\n\
         Content-Transfer-Encoding: {encoding}\r\n\r\n{}",
        body.replace('\n', "\r\n")
    )
}

fn multipart(kind: &str, parts: &[String]) -> String {
    let body: String = parts.iter().map(|part| format!("--{kind}\r\n{part}\r\n")).collect();
    format!("Content-Type: multipart/{kind}; boundary={kind}\r\n\r\n{body}--{kind}--\r\n")
}

#[test]
fn each_transfer_encoding_and_charset_gives_the_same_lines() {
    let utf8 = "text/plain; charset=utf-8";
    let mails = [
        message(utf8, "8bit", "name Sören\ntax\n"),
        message(utf8, "quoted-printable", "name S=C3=B6=\nren\ntax\n"),
        message(utf8, "base64", "bmFtZSBTw7ZyZW4K\ndGF4Cg==\n"),
        message("text/plain; charset=iso-8859-1", "quoted-printable", "name S=F6ren\ntax\n"),
        message(utf8, "quoted-printable", "name S=F6ren\ntax\n"),
        message("text/plain; charset=us-ascii", "8bit", "name Sören\ntax\n"),
        message("text/plain", "quoted-printable", "name S=F6ren\ntax\n"),
        message("text/plain", "base64", "bmFtZSBTw7ZyZW4K\ndGF4Cg==\n"),
        message("application/octet-stream", "base64", "bmFtZSBTw7ZyZW4K\ndGF4Cg==\n"),
    ];
    for mail in mails {
        let in_mbox = format!("From ada@example.org Sat Jan  3 01:05:34 2026\n{mail}");
        for file in [&mail, &in_mbox, &format!("\u{feff}{mail}"), &format!("\r\n \n{mail}")] {
            assert_eq!(lines(file), ["name Sören", "tax"], "{file}");
        }
    }
}

#[test]
fn quoted_printable_may_have_padding_small_letters_and_a_stray_sign() {
    for label in ["", "; charset=us-ascii (plain)", "; charset=iso-8859-1"] {
        let body = "name S=f6= \t\nren  \ntax ;x=y\n";
        let mail = message(&format!("text/plain{label}"), "quoted-printable", body);
        assert_eq!(lines(mail), ["name Sören", "tax ;x=y"], "{label}");
    }
}

#[test]
fn text_with_no_label_is_read_in_the_charset_that_makes_sense_of_it() {
    for (name, encoding) in [
        ("name unit \"Café Noël\"", encoding_rs::WINDOWS_1252),
        ("name unit \"Северная дружина князя\"", encoding_rs::WINDOWS_1251),
        ("name unit \"Северная дружина князя\"", encoding_rs::KOI8_R),
    ] {
        assert_eq!(lines(encoding.encode(name).0), [name]);
    }
    assert_eq!(lines("From Ada: a=3D\n\ntax"), ["From Ada: a=3D", "tax"]);
}

#[test]
fn attachments_come_first_and_pictures_and_second_forms_are_left_out() {
    let forms = [message("text/plain", "7bit", "body"), message("text/html", "7bit", "<p>same")];
    let parts = [
        multipart("alternative", &forms),
        message("image/png", "base64", "iVBORw0KGgo="),
        message("text/plain; name=orders.3", "base64", "dGF4Cg=="),
        message("message/rfc822", "7bit", "Subject: old\n\nforwarded"),
    ];
    assert_eq!(lines(multipart("mixed", &parts)), ["tax", "-- ", "body", "-- ", "forwarded"]);
}

#[test]
fn flowed_lines_are_joined_within_their_depth_of_quoting() {
    let body = "describe a \nlong one\n  indented\n> old \n> line \ntax\n-- \nAda\n";
    assert_eq!(
        lines(message("text/plain; format=flowed", "7bit", body)),
        ["describe a long one", " indented", "> old line ", "tax", "-- ", "Ada"]
    );
    let split = message("text/plain; format=flowed; delsp=yes", "7bit", "wo \nrk\n");
    assert_eq!(lines(split), ["work"]);
}

#[test]
fn html_keeps_its_lines_as_a_browser_shows_them() {
    let body = "<style>p {}</style><!--[if mso]><o:View>Normal</o:View><![endif]-->unit 1<div>name\n <b>&quot;A</b> &amp; B&quot;</div>\
                <div class=x>tax<br class=\"\">&nbsp; work</div><pre>a\n  b</pre>\
                <blockquote><p>unit 2</p></blockquote>";
    assert_eq!(
        lines(message("text/html; charset=utf-8", "7bit", body)),
        ["unit 1", "name \"A & B\"", "tax", "  work", "a", "  b", "> unit 2"]
    );
}

#[test]
fn parameters_may_be_continued_and_encoded() {
    let body = "--a:b\nContent-Type: text/plain; charset*=''iso-8859-1\n\
                Content-Transfer-Encoding: Quoted-Printable\n\nname S=F6ren\n--a:b-- \nepilogue";
    for boundary in ["boundary*0=\"a:\"; boundary*1=b", "boundary*1=b; boundary*0=\"a:\""] {
        let kind = format!("Multipart/Mixed; (a comment)\r\n {boundary}");
        assert_eq!(lines(message(&kind, "7bit", &format!("preamble\n{body}"))), ["name Sören"]);
    }
}

#[test]
fn messages_nested_without_end_overflow_no_stack() {
    let nested = "Content-Type:message/rfc822\n\n".repeat(100_000) + "Subject: x\n\ntax\n";
    assert_eq!(lines(nested), ["tax"]);
}

#[test]
fn the_last_mail_of_a_mailbox_comes_first() {
    let from = "From ada@example.org Sat Jan  3 01:05:34 2026\n";
    let newer = message("text/plain", "base64", "dGF4Cg==\n");
    let mailbox = format!("{from}Subject: old\n\nwork\nFrom here on\nidle\n\n{from}{newer}");
    assert_eq!(lines(mailbox), ["tax", "-- ", "Subject: old", "work", "From here on", "idle"]);
}
