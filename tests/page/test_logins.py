"""Telling a login by QR code from the other pages that show one."""

import pytest

from tests.page.kit import ok

CODE = "<canvas width=180 height=180 style='background:#222'></canvas>"
DRAWN = "<div style='width:160px;height:160px;background:url(/code.png)'></div>"
PROSE = (
    "<p>A cell's membrane lets some molecules through and holds others back, which keeps the "
    "inside steady while the outside changes. Water crosses it freely, by osmosis.</p>"
)
LESSON = f"<h1>Membranes</h1>{PROSE * 4}"
VIDEO = "<h1>第一讲</h1><video controls width=640 height=360></video>"
QUESTION = """<fieldset><legend>Which is safer?</legend><label><input type=radio name=q>This</label>
<label><input type=radio name=q>That</label></fieldset>"""
MODAL = """<div style='position:fixed;inset:0;background:#0008'></div>
<div style='position:fixed;left:50%;top:50%;translate:-50% -50%;background:#fff;padding:30px'>"""
PORTAL = f"""<title>统一身份认证</title><header><a href=/>首页</a> <a href=/help>帮助</a></header>
<video muted loop width=400 height=200></video><div><span onclick=0>账号登录</span>
<span onclick=0>扫码登录</span><div>{CODE}</div><p>打开 <a href=/app>手机客户端</a> 扫一扫</p>
<label><input type=checkbox>下次自动登录</label><input type=password hidden></div>
<p>登录即表示您已阅读并同意本平台的用户服务协议和隐私政策，未满十四周岁的用户请在监护人陪同下阅读。</p>
<div>{CODE}<p>扫码下载APP</div><div>版权所有 © 某某大学</div>"""

LOGINS = {
    "english": f"<h1>Scan to sign in</h1>{CODE}",
    "chinese": f"{CODE}<p>扫码<b>登录</b>",
    "traditional": f"{DRAWN}<p>請掃描 QR Code 登入",
    "japanese": f"<h2>QRコードでログイン</h2>{CODE}",
    "title apart": f"<h1>Log in to Campus</h1>{CODE}<p>Scan this with the mobile app.",
    "only a name": "<title>用户登录</title><svg width=200 height=200 aria-label=二维码></svg>",
    "by following": f"{CODE}<p>扫码关注公众号登录",
    "portal": PORTAL,
    "over a lesson": f"{LESSON}{VIDEO}{MODAL}<h3>扫码登录</h3>{CODE}</div>",
    "in a dialog": f"{LESSON}<dialog id=d>{CODE}<p>Sign in with a QR code</dialog>"
    "<script>d.showModal()</script>",
    "expired": f"<h2>登录</h2><div style='opacity:.2'>{CODE}</div><button>二维码已失效</button>",
    "scanned": "<h1>Sign in</h1><p>Scanned. Confirm on your phone.",
    "code in a frame": "<h2>扫码登录</h2><iframe src=CODE width=300 height=400></iframe>",
    "all in a frame": "<h1>Campus</h1><iframe src=LOGIN width=300 height=400></iframe>",
    "frame over a lesson": f"{LESSON}{MODAL}<iframe src=LOGIN width=300 height=300></iframe></div>",
}
OTHERS = {
    "a lesson's code": f"{LESSON}{CODE}<p>Scan to get the slides",
    "a slide's code": f"<h1>课后练习</h1>{CODE}<p>扫码查看参考资料",
    "a lesson on logins": f"<h1>Security</h1>{PROSE * 4}{CODE}<p>Scan to sign in",
    "a slide on logins": f"<h1>扫码登录的原理</h1>{CODE}<p>手机扫描二维码后，核对令牌。",
    "an english slide on logins": f"<h1>How QR login works</h1>{CODE}<p>The phone scans it.",
    "a figure": f"<figure>{CODE}<figcaption>Scan to sign in</figcaption></figure>",
    "a question": f"{CODE}<p>Scan to sign in</p>{QUESTION}",
    "beside a video": f"{VIDEO}<div>{CODE}<p>扫码登录手机端</div>",
    "in the header": f"<header><a href=/in>登录</a>{CODE}<p>扫码登录APP</header><h1>课程</h1>",
    "an app in a plain bar": f"<div><a href=/in>Log in</a>{CODE}<p>Scan to download the app</div>",
    "an app with a login": f"<h1>课程</h1>{CODE}<p>扫码下载APP，登录后学习",
    "a link to the login": f"<div><a href=/in>Log in</a></div>{CODE}<p>Scan for the timetable",
    "attendance": f"<h1>第三周</h1>{CODE}<p>扫码签到",
    "a corner offer": f"{LESSON}<div style='position:fixed;right:0;top:0'>{CODE}<p>扫码登录</div>",
    "a closed popup": f"<h1>课程</h1><div style='visibility:hidden'>{CODE}<p>扫码登录</div>",
    "no code yet": "<h1>课程</h1><canvas width=600 height=200></canvas><button>扫码登录</button>",
    "a widget's frame": f"{LESSON}<iframe src=LOGIN width=300 height=300></iframe>",
    "beside a lesson's frame": f"<iframe src=CODE width=800></iframe><div>{CODE}<p>扫码登录</div>",
}


async def is_login(xuexi, tab, site, page):
    for name, inner in {"CODE": CODE, "LOGIN": LOGINS["chinese"]}.items():
        site.add(f"/{name}", inner)
        page = page.replace(f"src={name}", f"src={site.url(f'/{name}', 'localhost')}")
    await tab.show(page)
    reply = await ok(xuexi, "eye_see")
    assert ("for the person" in reply.text) == reply.data["login"]
    return reply.data["login"]


@pytest.mark.parametrize("name", LOGINS)
async def test_a_qr_code_to_sign_in_with_is_a_login(xuexi, tab, site, name):
    assert await is_login(xuexi, tab, site, LOGINS[name])


@pytest.mark.parametrize("name", OTHERS)
async def test_a_qr_code_that_is_only_shown_is_no_login(xuexi, tab, site, name):
    assert not await is_login(xuexi, tab, site, OTHERS[name])
