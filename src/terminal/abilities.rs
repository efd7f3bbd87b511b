//! Works out what a terminal can show from its environment, with no query to wait for.

use crate::profile::Abilities;
use crate::profile::{ColorDepth, Dialect, Glyphs};

/// The locales that are not UTF-8 when they name no encoding, from glibc's list of those that it
/// supports. Any other that names none is UTF-8, as every new one is.
const OLD_LOCALES: &str = "\
    aa_dj af_za an_es ar_ae ar_bh ar_dz ar_eg ar_iq ar_jo ar_kw ar_lb ar_ly ar_ma ar_om ar_qa \
    ar_sa ar_sd ar_sy ar_tn ar_ye ast_es be_by bg_bg br_fr bs_ba ca_ad ca_es ca_fr ca_it cs_cz \
    cy_gb da_dk de_at de_be de_ch de_de de_it de_lu el_gr el_cy en_au en_bw en_ca en_dk en_gb \
    en_hk en_ie en_nz en_ph en_sg en_us en_za en_zw es_ar es_bo es_cl es_co es_cr es_do es_ec \
    es_es es_gt es_hn es_mx es_ni es_pa es_pe es_pr es_py es_sv es_us es_uy es_ve et_ee eu_es \
    eu_fr fi_fi fo_fo fr_be fr_ca fr_ch fr_fr fr_lu ga_ie gd_gb gl_es gv_gb he_il hr_hr hsb_de \
    hu_hu id_id is_is it_ch it_it ka_ge kk_kz kl_gl ku_tr kw_gb lg_ug lt_lt lv_lv mg_mg mi_nz \
    mk_mk ms_my mt_mt nb_no nl_be nl_nl nn_no oc_fr om_ke pl_pl pt_br pt_pt ro_ro ru_ru ru_ua \
    sk_sk sl_si so_dj so_ke so_so sq_al st_za sv_fi sv_se tg_tj th_th tl_ph tr_cy tr_tr uk_ua \
    uz_uz wa_be xh_za yi_us zh_cn zh_hk zh_sg zh_tw zu_za";

/// `locale` is in lower case.
fn is_utf8(locale: &str) -> bool {
    match (locale.split_once('.'), locale.split_once('@')) {
        _ if locale.replace('-', "").contains("utf8") => true,
        (Some(_), _) => false,
        (None, Some((_, variant))) => variant != "euro",
        (None, None) => locale.contains('_') && !OLD_LOCALES.split(' ').any(|old| old == locale),
    }
}

/// `variable` looks up a variable of the terminal's environment, which for a remote player is not
/// this process's. `assume_utf8` applies when it names no locale.
pub fn detect(variable: impl Fn(&str) -> Option<String>, assume_utf8: bool) -> Abilities {
    let get =
        |name| variable(name).map(|value| value.to_lowercase()).filter(|value| !value.is_empty());
    let term = get("TERM").unwrap_or_default();
    let is_linux = term.starts_with("linux");
    let is_any_of = |names: &[&str]| names.iter().any(|name| term.contains(name));
    let has_true_color = matches!(get("COLORTERM").as_deref(), Some("truecolor" | "24bit"))
        || is_any_of(&["direct", "kitty", "ghostty", "alacritty", "foot", "wezterm"])
        || get("WT_SESSION").is_some();
    // GNU screen passes on what the terminal around it says, but cannot show true colour. tmux can,
    // and may call itself screen too.
    let is_screen = get("TMUX").is_none() && (term.starts_with("screen") || get("STY").is_some());
    let color = if get("NO_COLOR").is_some()
        || term == "dumb"
        || term.starts_with("vt") && !term.starts_with("vte")
    {
        ColorDepth::None
    } else if has_true_color && !is_screen && !is_linux {
        ColorDepth::True
    } else if is_any_of(&["256color"]) || (has_true_color && is_screen) {
        ColorDepth::Palette256
    } else {
        ColorDepth::Palette16
    };
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(get);
    let glyphs = match locale.map_or(assume_utf8, |locale| is_utf8(&locale)) {
        false => Glyphs::Ascii,
        // The Linux console's fonts have blocks but no braille.
        true if is_linux => Glyphs::HalfBlock,
        true => Glyphs::Braille,
    };
    let dialect = if is_linux { Dialect::LinuxConsole } else { Dialect::Xterm };
    // screen would pass the question on as text, and the Linux console cannot say yes.
    let is_few = matches!(color, ColorDepth::Palette256 | ColorDepth::Palette16);
    let may_have_true_color = is_few && !is_screen && !is_linux;
    Abilities { color, may_have_true_color, glyphs, dialect, ..Abilities::default() }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn detected(environment: &str) -> Abilities {
        let pairs = || environment.split(' ').filter_map(|pair| pair.split_once('='));
        detect(|name| pairs().find(|pair| pair.0 == name).map(|pair| pair.1.to_owned()), false)
    }

    #[test]
    fn colour_follows_the_environment() {
        for (environment, color) in [
            ("TERM=xterm COLORTERM=truecolor", ColorDepth::True),
            ("TERM=xterm-kitty", ColorDepth::True),
            ("TERM=tmux-256color", ColorDepth::Palette256),
            ("TERM=xterm-256color NO_COLOR=", ColorDepth::Palette256),
            ("TERM=xterm", ColorDepth::Palette16),
            ("TERM=screen COLORTERM=truecolor STY=1.tty", ColorDepth::Palette256),
            ("TERM=screen.xterm-kitty", ColorDepth::Palette256),
            ("TERM=xterm-256color COLORTERM=truecolor STY=1.tty", ColorDepth::Palette256),
            ("TERM=screen-256color COLORTERM=truecolor TMUX=x", ColorDepth::True),
            ("TERM=linux COLORTERM=truecolor", ColorDepth::Palette16),
            ("TERM=vt100", ColorDepth::None),
            ("TERM=xterm-kitty COLORTERM=truecolor NO_COLOR=1", ColorDepth::None),
        ] {
            assert_eq!(detected(environment).color, color, "{environment}");
        }
    }

    #[test]
    fn glyphs_follow_the_locale() {
        for (environment, glyphs) in [
            ("LANG=en_GB.UTF-8", Glyphs::Braille),
            ("LANG=C LC_CTYPE=de_DE.utf8", Glyphs::Braille),
            ("LANG=en_GB.UTF-8 LC_ALL=C", Glyphs::Ascii),
            ("LANG=en_US.ISO-8859-1", Glyphs::Ascii),
            ("LANG=en_IN", Glyphs::Braille),
            ("LANG=vi_VN", Glyphs::Braille),
            ("LANG=sr_RS@latin", Glyphs::Braille),
            ("LC_CTYPE=UTF-8", Glyphs::Braille),
            ("LANG=en_US", Glyphs::Ascii),
            ("LANG=de_DE@euro", Glyphs::Ascii),
            ("LANG=POSIX", Glyphs::Ascii),
            ("TERM=xterm", Glyphs::Ascii),
            ("LANG=C.UTF-8 TERM=linux", Glyphs::HalfBlock),
        ] {
            assert_eq!(detected(environment).glyphs, glyphs, "{environment}");
        }
    }
}
