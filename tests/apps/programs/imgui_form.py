"""A form in Dear ImGui, which draws all of its controls on the GPU and exposes none."""
import ctypes
import time

import dearpygui.dearpygui as dpg
from journal import POLL_MS, answer_syncs, journal, ready

TITLE = "Hangar"


def button(label, at, event=None, then=lambda: None):
    def press():
        journal(f"press {event or label}")
        then()

    return dpg.add_button(label=label, pos=at, callback=press)


def rearrange():
    dpg.set_item_pos(door, (280, 20))
    dpg.set_item_pos(decoy, (20, 20))
    dpg.set_value(status, "Ready for takeoff")


dpg.create_context()
dpg.configure_app(manual_callback_management=True)
with dpg.window() as form:
    door = button("Open door", (20, 20))
    decoy = button("Drain tank", (150, 20))
    button("Inspect", (20, 60), "left Inspect")
    button("Inspect", (150, 60), "right Inspect")
    button("Rearrange", (20, 100), then=rearrange)
    button("Pay now", (150, 100))
    dpg.add_input_text(label="Pilot", pos=(20, 140), width=160, callback=lambda _, text: journal(f"Pilot={text}"))
    status = dpg.add_text("Waiting in line", pos=(20, 190))
dpg.create_viewport(title=TITLE, width=420, height=280)
dpg.setup_dearpygui()
dpg.show_viewport()
dpg.set_primary_window(form, True)
for _ in range(3):
    dpg.render_dearpygui_frame()
ready(ctypes.windll.user32.FindWindowW(None, TITLE))
while dpg.is_dearpygui_running():
    dpg.render_dearpygui_frame()
    dpg.run_callbacks(dpg.get_callback_queue())
    answer_syncs()
    time.sleep(POLL_MS / 1000)
