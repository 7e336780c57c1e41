//! Catch the falling coins in a basket.

use macroquad::prelude::*;

struct Coin {
    at: Vec2,
    speed: f32,
}

fn window() -> Conf {
    Conf { window_title: "catch".into(), window_width: 320, window_height: 180, ..Conf::default() }
}

#[macroquad::main(window)]
async fn main() {
    let mut basket = Rect::new(140.0, 167.0, 40.0, 6.0);
    let mut coins = Vec::new();
    let mut score = 0;
    let mut until_next = 0.0;
    loop {
        let seconds = get_frame_time();
        until_next -= seconds;
        if until_next <= 0.0 {
            until_next += 0.75;
            coins.push(Coin { at: vec2(rand::gen_range(10.0, 310.0), -8.0), speed: 0.0 });
        }
        let steer = f32::from(is_key_down(KeyCode::Right)) - f32::from(is_key_down(KeyCode::Left));
        basket.x = clamp(basket.x + 240.0 * steer * seconds, 0.0, 280.0);
        coins.retain_mut(|coin| {
            coin.speed += 120.0 * seconds;
            coin.at.y += coin.speed * seconds;
            let caught = Circle::new(coin.at.x, coin.at.y, 4.0).overlaps_rect(&basket);
            score += u32::from(caught);
            !caught
        });

        clear_background(BLACK);
        draw_rectangle(basket.x, basket.y, basket.w, basket.h, ORANGE);
        for coin in &coins {
            draw_rectangle(coin.at.x - 4.0, coin.at.y - 4.0, 8.0, 8.0, YELLOW);
        }
        draw_text(format!("{score}"), 4.0, 16.0, 16.0, WHITE);
        next_frame().await;
    }
}
